import { api } from "@/lib/api/client";
import { reviewPath } from "../review/links";
import { forgetPendingLink } from "./pending-link";

/** Makes a new review from a link and opens it. */
export async function importAsReview(shareUrl: string): Promise<void> {
  const { id } = await api("POST /reviews", { shareUrl });
  forgetPendingLink();
  location.assign(reviewPath(id));
}
