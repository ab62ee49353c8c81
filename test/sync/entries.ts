import { db } from "@/lib/db/client";
import { orderedId, randomId } from "@/lib/model/id";

export const PLAN = "# Plan\n\nShip the 🚀 launcher on Friday, then write the notes.\n";

export function note(author: string, text = "A note", fields = {}) {
  return {
    kind: "annotation",
    id: orderedId(),
    author,
    type: "COMMENT",
    text,
    originalText: "Ship",
    createdA: 1,
    version: 1,
    range: { start: 8, end: 12 },
    ...fields,
  };
}

export function reply(author: string, thread: string, text = "A reply", fields = {}) {
  return { kind: "reply", id: orderedId(), author, thread, text, createdAt: 2, ...fields };
}

/** A review with nothing but what a room needs. */
export async function addReview({ workspaceId, owner }, content = PLAN) {
  const id = randomId();
  await db().Review.create({
    id,
    workspaceId,
    ownerId: owner.id,
    kind: "plan",
    title: "Plan",
    versions: (versions) =>
      versions.create({ number: 1, content, authorId: owner.id, authorName: owner.name }),
    rounds: (rounds) => rounds.create({ number: 1, version: 1 }),
  });
  return id;
}

/** The notes and replies among entries, as id -> text. */
export function texts(entries) {
  const written = [...entries.values()].filter((entry) => "text" in entry);
  return Object.fromEntries(written.map(({ id, text }) => [id, text]));
}
