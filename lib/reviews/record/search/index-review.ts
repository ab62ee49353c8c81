import { setImmediate } from "node:timers/promises";
import sql from "sql-template-tag";
import { db } from "@/lib/db/client";
import { count, query } from "@/lib/db/query";
import type { Review, SearchIndex, SearchSource } from "@/lib/db/rows";
import { offload } from "@/lib/runtime/offload";
import { singleton } from "@/lib/runtime/singleton";
import { versionText } from "../../version-text";
import { type Block, commentBlocks, titleBlock } from "./blocks";
import { bySource, pagesOfComments } from "./comments";
import { addBlocks, finishRun, type Progress, type Scope, startRun } from "./index-store";
import { addToSignature, emptySignature } from "./signature";

/** How many characters of words go into one statement. */
const BATCH_LENGTH = 128_000;

/** Resolves once the index holds all that was committed before the call. */
export function indexReview(reviewId: string): Promise<void> {
  const running = singleton("search-runs", () => new Map<string, Promise<void>>());
  const attempt = async (): Promise<void> => {
    try {
      while (!(await runIndexer(reviewId)));
    } catch (error) {
      // A review that was erased from the bin meanwhile needs no index.
      if (await count(db().Review.where({ id: reviewId }))) throw error;
    }
  };
  const run: Promise<void> = (running.get(reviewId) ?? Promise.resolve())
    .then(attempt, attempt)
    .finally(() => running.get(reviewId) === run && running.delete(reviewId));
  running.set(reviewId, run);
  return run;
}

/** False if an erasure or another process got in between. */
async function runIndexer(reviewId: string): Promise<boolean> {
  const run = await startRun(reviewId);
  const [review] = await query<Review & Progress>(sql`
    SELECT *, (SELECT count(*)::int FROM "Clearance" WHERE "reviewId" = r.id) AS clearances
    FROM "Review" r WHERE id = ${reviewId}`);
  if (!run || !review) return true;
  const scope = staleParts(review, run.found);
  if (scope.sources.length === 0) return true;

  // Bits of text that was edited away stay set: they can only cost a needless look.
  const signature =
    (run.found.erasures === review.erasures && run.found.signature) || emptySignature();
  let batch: (Block & { ordinal: number })[] = [];
  let [ordinal, length] = [0, 0];
  for await (const block of blocksOf(review, scope)) {
    addToSignature(signature, block.words);
    if (block.words) batch.push({ ...block, ordinal: ordinal++ });
    length += block.words.length;
    if (length >= BATCH_LENGTH) {
      await addBlocks(run, batch);
      [batch, length] = [[], 0];
    }
    // A block takes a millisecond or two, and live rooms get their turn between blocks.
    await setImmediate();
  }
  if (batch.length > 0) await addBlocks(run, batch);
  return finishRun(run, review, scope, signature);
}

function staleParts(review: Progress, index: SearchIndex): Scope {
  const all = review.erasures !== index.erasures;
  const sources: SearchSource[] = [];
  if (all || review.title !== index.title) sources.push("title");
  if (all || review.version !== index.version) sources.push("version");
  if (all || review.roomSeq !== index.roomSeq || review.clearances !== index.clearances)
    sources.push("comments", "guestComments");
  // The version that was the newest gives up the words that its successors also have.
  return { sources, fromVersion: all ? 1 : index.version };
}

async function* blocksOf(review: Review, { sources, fromVersion }: Scope): AsyncGenerator<Block> {
  if (sources.includes("title")) yield titleBlock(review.title);
  if (sources.includes("version")) {
    for (let number = review.version, seen = ""; number >= fromVersion; number--) {
      const { content } = await versionText(review, number);
      const indexed = await offload("indexVersion", number, content, seen);
      yield* indexed.blocks;
      seen = indexed.seen;
    }
  }
  if (sources.includes("comments")) {
    for await (const page of pagesOfComments(review.id)) {
      const { comments, guestComments } = await bySource(review.id, page);
      yield* commentBlocks("comments", comments);
      yield* commentBlocks("guestComments", guestComments);
    }
  }
}
