import sql from "sql-template-tag";
import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import { db } from "@/lib/db/client";
import { count, query } from "@/lib/db/query";
import { randomId } from "@/lib/model/id";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { imageTypeOf } from "./image-type";

export async function addAttachment(
  actor: Actor,
  { id: reviewId, data }: { id: string; data: Uint8Array<ArrayBuffer> },
): Promise<{ id: string }> {
  await authorizeReview(actor, "comment", reviewId);
  const mediaType = imageTypeOf(data);

  const [held] = await query<{ bytes: number }>(sql`
    SELECT coalesce(sum(octet_length(data)), 0)::float8 AS bytes
    FROM "Attachment" WHERE "reviewId" = ${reviewId}`);
  if (held!.bytes + data.length > LIMITS.imageBytesPerReview) {
    const limit = formatBytes(LIMITS.imageBytesPerReview);
    throw new Problem("too-large", `This review's images have reached the limit of ${limit}.`);
  }

  const row = { id: randomId(24), reviewId, authorId: identityOf(actor).id, mediaType, data };
  return db().Attachment.select("id").create(row);
}

export async function readAttachment(
  actor: Actor,
  { id: reviewId, attachment: id }: { id: string; attachment: string },
): Promise<{ mediaType: string; data: Uint8Array<ArrayBuffer> }> {
  await authorizeReview(actor, "read", reviewId);
  const found = await db().Attachment.select("mediaType", "data").first({ id, reviewId });
  if (!found) throw noSuchImage();
  return found as { mediaType: string; data: Uint8Array<ArrayBuffer> };
}

export async function requireAttachment(reviewId: string, id: string): Promise<void> {
  if (!(await count(db().Attachment.where({ id, reviewId })))) throw noSuchImage();
}

function noSuchImage(): Problem {
  return new Problem("not-found", "This review has no such image.");
}
