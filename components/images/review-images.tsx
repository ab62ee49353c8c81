import type { ReactNode } from "react";
import { useReview } from "../review/session";
import { useStore } from "../ui/use-store";
import { ImageStrip } from "./image-strip";

export function ReviewImages(): ReactNode {
  const { discussion } = useReview();
  const entries = useStore(discussion, ({ images }) => images);
  if (entries.length === 0) return null;
  return <ImageStrip images={entries.map(({ image }) => image)} />;
}
