import { X } from "lucide-react";
import { type ReactNode, useState } from "react";
import type { ImageRef } from "@/lib/model/entry";
import { attachmentUrl } from "@/lib/share/attachment-url";
import { useReview } from "../review/session";
import { IconButton } from "../ui/button";
import { useStore } from "../ui/use-store";
import { Lightbox } from "./lightbox";
import { MissingImage } from "./missing-image";

interface ImageStripProps {
  images: ImageRef[];
  onRemove?: (image: ImageRef) => void;
  /** Which images `onRemove` is offered for; all, if absent. */
  canRemove?: (image: ImageRef) => boolean;
}

export function ImageStrip({ images, onRemove, canRemove }: ImageStripProps): ReactNode {
  const { id, discussion } = useReview();
  const supplied = useStore(discussion, ({ suppliedImages }) => suppliedImages);
  const [openAt, setOpenAt] = useState<number>();

  // A path is only ever a name: one from a link could point anywhere.
  const pictures = images.map((image) => {
    const attachment = image.attachment ?? supplied.get(image.path);
    const name = image.name || image.path.split(/[\\/]/).at(-1) || "image";
    return { image, name, url: attachment ? attachmentUrl(id, attachment) : "" };
  });
  const present = pictures.filter(({ url }) => url);

  return (
    <>
      <ul aria-label="Images" className="flex flex-wrap gap-2">
        {pictures.map((picture, index) => (
          <li key={index} className="relative flex max-w-full">
            {picture.url ? (
              <button
                type="button"
                title={picture.name}
                onClick={() => setOpenAt(present.indexOf(picture))}
                className="cursor-zoom-in overflow-hidden rounded-md border bg-sunken"
              >
                <img
                  src={picture.url}
                  alt={picture.name}
                  loading="lazy"
                  className="h-16 w-24 object-cover"
                />
              </button>
            ) : (
              <MissingImage name={picture.name} path={picture.image.path} />
            )}
            {onRemove && (canRemove?.(picture.image) ?? true) && (
              <IconButton
                icon={X}
                label={`Remove ${picture.name}`}
                onClick={() => onRemove(picture.image)}
                className="absolute -top-1.5 -right-1.5 size-6! rounded-full! border bg-surface shadow-card print:hidden"
              />
            )}
          </li>
        ))}
      </ul>
      {openAt !== undefined && present.length > 0 && (
        <Lightbox pictures={present} first={openAt} onClose={() => setOpenAt(undefined)} />
      )}
    </>
  );
}
