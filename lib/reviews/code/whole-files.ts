import type { Actor } from "@/lib/access/actor";
import { publish } from "@/lib/db/bus";
import { db, transaction } from "@/lib/db/client";
import { insertNew } from "@/lib/db/query";
import type { Review } from "@/lib/db/rows";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { offload } from "@/lib/runtime/offload";
import { requireContent } from "../version-text";
import type { WholeFile } from "./diff-file";
import { authorizeDiff, listingOf, type OfDiff } from "./listing";

/** Keeps those that agree with the diff. What reviewers may have read is never replaced. */
export async function addWholeFiles(
  actor: Actor,
  input: OfDiff & { files: WholeFile[] },
): Promise<{ added: number }> {
  const { review, version } = await authorizeDiff(actor, "add-version", input);
  const reviewId = review.id;
  const files = await offload(
    "matchWholeFiles",
    await requireContent(review, version),
    input.files,
  );

  const added = await transaction(async (tx) => {
    // The lock orders this with an erasure of the version, and with another upload.
    const standing = await tx.Version.where({ reviewId, number: version, erasedAt: null })
      .select("number")
      .forUpdate()
      .first();
    if (!standing) return 0;
    const count = await insertNew(
      tx.WholeFile,
      files.map((file) => ({ reviewId, version, ...file })),
    );
    const overLimit = await tx.execute`
      SELECT FROM "WholeFile" WHERE "reviewId" = ${reviewId} AND version = ${version}
      HAVING sum(octet_length(content)) > ${LIMITS.diffBytes}`;
    if (!overLimit) return count;
    const limit = formatBytes(LIMITS.diffBytes);
    throw new Problem("too-large", `A version's whole files may not pass ${limit} together.`);
  });
  if (added > 0) publish("review", reviewId);
  return { added };
}

export async function readWholeFile(
  actor: Actor,
  input: OfDiff & { path: string },
): Promise<WholeFile> {
  const { review, version } = await authorizeDiff(actor, "read", input);
  const { path } = input;
  const content = (await wholeFilesOf(review, version, [path])).get(path);
  if (content !== undefined) return { path, content };
  throw new Problem("not-found", `The rest of ${path} was not sent with the diff.`);
}

/** By path, those of `paths` that were sent. */
export async function wholeFilesOf(
  review: Review,
  version: number,
  paths: string[],
): Promise<Map<string, string>> {
  const wanted = new Set(paths);
  const files = (await listingOf(review, version)).files.filter(({ path }) => wanted.has(path));
  const pathOf = new Map(files.map(({ fingerprint, path }) => [fingerprint, path]));
  const rows = await db()
    .WholeFile.where({ reviewId: review.id, version })
    .where(({ fingerprint }) => fingerprint.in([...pathOf.keys()]))
    .all();
  return new Map(rows.map(({ fingerprint, content }) => [pathOf.get(fingerprint)!, content]));
}
