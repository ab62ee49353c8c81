import type { ReactNode } from "react";
import { useReview } from "../review/session";
import { useStore } from "../ui/use-store";
import { ImageStrip } from "./image-strip";

/** The images on the review as a whole. */
export function ReviewImages(): ReactNode {
  const entries = useStore(useReview().discussion, ({ images }) => images);
  return entries.length > 0 && <ImageStrip images={entries.map(({ image }) => image)} />;
}
