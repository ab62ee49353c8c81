import { type ReactNode } from "react";
import { onDemand } from "../ui/on-demand";
import type { ImageRef } from "@/lib/model/entry";

const ImageStrip = onDemand(async () => (await import("../images/image-strip")).ImageStrip);

interface ImagesProps {
  images: ImageRef[] | undefined;
  onRemove?: (image: ImageRef) => void;
}

/** Loads the thumbnails' code only for a message that has some. */
export function Images({ images, onRemove }: ImagesProps): ReactNode {
  if (!images?.length) return null;
  return <ImageStrip images={images} onRemove={onRemove} />;
}
