import type { Actor } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { Review } from "@/lib/db/rows";
import type { Entry } from "@/lib/model/entry";
import { SERVER } from "@/lib/model/entry-key";
import { LIMITS } from "@/lib/model/limits";
import { plural } from "@/lib/model/plural";
import { Problem } from "@/lib/model/problem";
import { config } from "@/lib/runtime/config";
import { offload } from "@/lib/runtime/offload";
import { SharedText, type Text } from "@/lib/runtime/shared-text";
import { readEntries } from "@/lib/sync/entries";
import { cached } from "../cache";
import { TEXTS } from "../kinds/texts";
import { versionText } from "../version-text";
import type { ImportSummary } from "./import-summary";
import { readSharedEntries } from "./shared-entries";
import type { OpenedLink } from "./tasks";
import { previewImport, sponsorOf, writeImport } from "./write-import";

export interface Merge {
  id: string;
  shareUrl: Text;
  /** Only say what would be added. */
  preview?: boolean;
}

/** Adds what is new in a link to the version that the link was made on. */
export async function mergeLink(actor: Actor, input: Merge): Promise<ImportSummary> {
  const { review } = await authorizeReview(actor, "import", input.id);
  const opened = await offload("openLink", input.shareUrl, config().PLANROOM_PASTE_HOSTS);
  const version = await versionOf(review, opened);
  const { content } = await versionText(review, version);
  const linked = new SharedText(opened.utf8);
  const portions = content.equals(linked)
    ? opened.portions
    : await offload("rebasePortions", opened.portions, linked, content);

  const known = await readSharedEntries(review.id);
  const importing = { version, sponsor: sponsorOf(actor), known };
  const entries = await readEntries(review.id);
  const summary = await previewImport(portions, importing, entries);
  requireRoom(summary, entries);
  return input.preview ? summary : writeImport(actor, review.id, portions, importing);
}

/** Asked first, since a link is written in portions. */
function requireRoom({ added, replies, images }: ImportSummary, entries: Entry[]): void {
  const total = added + replies + images + entries.filter(({ author }) => author !== SERVER).length;
  if (total <= LIMITS.entriesPerReview) return;
  throw new Problem(
    "too-large",
    `With this link the review would hold ${plural(total, "entry", "entries")}. The limit is ${LIMITS.entriesPerReview.toLocaleString("en")}, so import it as a new review.`,
  );
}

async function versionOf(review: Review, link: OpenedLink): Promise<number> {
  for (let number = review.version; number >= 1; number--) {
    const { key } = await cached(review, `text-key/${number}`, async () => {
      const { content, erased } = await versionText(review, number);
      return { key: erased ? null : await offload("textKey", content) };
    });
    if (key === link.textKey) return number;
  }
  const { noun } = TEXTS[review.kind];
  throw new Problem(
    "conflict",
    `This link is for a different ${noun}: its text is no version of this review. Import it as a new review instead.`,
  );
}
