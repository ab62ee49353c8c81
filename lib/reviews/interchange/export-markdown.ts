import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { offload } from "@/lib/runtime/offload";
import { placeThreads } from "../placed-threads";
import { summarizeReview } from "../present-review";
import { stateFor } from "../read-state";
import { readDiscussion } from "../threads/read-threads";
import { requireContent } from "../version-text";
import { writeDiscussion } from "./write-discussion";

export interface MarkdownExport {
  id: string;
  origin: string;
  /** Append every thread, the resolved ones too. */
  discussion?: boolean;
}

/** The newest version as a note for a vault or a repository. */
export async function exportMarkdown(actor: Actor, input: MarkdownExport): Promise<string> {
  const access = await authorizeReview(actor, "read", input.id);
  const { review } = access;
  const { title, status, owner, tags, verdicts } = await stateFor(actor, access);

  let appendix = "";
  if (input.discussion) {
    const discussion = await readDiscussion(actor, review.id);
    const threads = await placeThreads(review, discussion.threads);
    appendix = writeDiscussion({ ...discussion, threads }, review.id, input.origin);
  }
  return offload("writeDocument", await requireContent(review), {
    kind: review.kind,
    title,
    origins: {
      created: review.createdAt.toISOString(),
      source: summarizeReview(review, input.origin).url,
      author: owner.name,
    },
    standing: {
      tags,
      status,
      approvers: verdicts.filter(({ verdict }) => verdict === "approve").map(({ by }) => by.name),
    },
    appendix,
  });
}
