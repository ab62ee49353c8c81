import type { ReviewAction } from "@/lib/access/policy";
import { useStore } from "../ui/use-store";
import { useReview } from "./session";

/** Whether to offer an action. The server asks the policy again when it is taken. */
export function useCan(action: ReviewAction): boolean {
  return useStore(useReview().state, (state) => state.can.includes(action));
}
