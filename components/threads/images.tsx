import { lazy, type ReactNode, Suspense } from "react";
import type { ImageRef } from "@/lib/model/entry";

const ImageStrip = lazy(async () => ({
  default: (await import("../images/image-strip")).ImageStrip,
}));

interface ImagesProps {
  images: ImageRef[] | undefined;
  onRemove?: (image: ImageRef) => void;
}

/** Loads the thumbnails' code only for a message that has some. */
export function Images({ images, onRemove }: ImagesProps): ReactNode {
  if (!images?.length) return null;
  return (
    <Suspense>
      <ImageStrip images={images} onRemove={onRemove} />
    </Suspense>
  );
}
