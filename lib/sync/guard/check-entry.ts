/** The guard's rules for keys and values. Sockets and commands both pass through them. */
import { isDeepStrictEqual } from "node:util";
import { z } from "zod";
import { AuthoredEntry, type Entry, type NoteEntry, ServerEntry } from "@/lib/model/entry";
import { entryKey, SERVER, serverEntryId } from "@/lib/model/entry-key";
import { Id } from "@/lib/model/fields";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import type { ProblemCode } from "@/lib/model/problem";
import { anchorOf, isNote } from "@/lib/model/thread";
import { splitKey } from "../protocol";
import type { Change, Draft } from "./draft";
import { Refusal } from "./refusal";
import type { ReviewFacts } from "./room-state";

const CompiledEntry = z.compile(AuthoredEntry);

/** A key is `<author>/<id>`, and its id is no other author's. */
export function checkKey(draft: Draft, author: string, key: string): void {
  const id = key.slice(author.length + 1);
  const wellFormed = author === SERVER ? id.includes(":") : Id.safeParse(id).success;
  if (!key.startsWith(`${author}/`) || !wellFormed)
    throw new Refusal("forbidden", `Your keys have the form "${author}/<id>".`);
  if ((draft.holder(id) ?? author) !== author) refuse(id, "conflict", "belongs to another author");
}

/** A value passes a strict schema, and names the author and the id of its key. */
export function parseEntry(key: string, value: unknown): Entry {
  const [author, id] = splitKey(key);
  const { data, error } = (author === SERVER ? ServerEntry : CompiledEntry).safeParse(value);
  if (error) {
    const { path, message } = error.issues[0]!;
    refuse(id, "invalid", `is not valid: ${path.join(".")} ${message.slice(0, 200)}`);
  }
  if (entryKey(data) !== key) refuse(id, "forbidden", "has another author or id than its key");
  return data;
}

/** Checks what one write did to the draft, change by change. */
export function* checkChanges(draft: Draft): Generator<Change> {
  checkUsage(draft);
  for (const change of draft.settle()) {
    checkChange(draft, change);
    yield change;
  }
}

function checkChange(draft: Draft, { id, before, after }: Change): void {
  if (!after || after.author === SERVER) return;
  if (draft.entry(serverEntryId("tombstone", id))) refuse(id, "gone", "was erased");
  if (before && !isDeepStrictEqual(placeOf(before), placeOf(after)))
    refuse(id, "conflict", "cannot be moved or change its kind");
  if (isNote(after)) checkNote(draft.state.facts, after, before as NoteEntry | undefined);
}

/** What no edit changes. */
function placeOf(entry: Entry): unknown[] {
  if (isNote(entry)) return [entry.kind, entry.version, anchorOf(entry)];
  return [entry.kind, entry.kind === "reply" && entry.thread];
}

function checkNote(facts: ReviewFacts, note: NoteEntry, before: NoteEntry | undefined): void {
  const { id, version, originalText } = note;
  const length = facts.versionLengths[version - 1];
  if (length === undefined) refuse(id, "invalid", `is on version ${version}, which does not exist`);
  if (facts.erasedVersions.includes(version)) {
    if (originalText && originalText !== before?.originalText)
      refuse(id, "gone", `quotes version ${version}, which was erased`);
  } else if (note.kind === "code-annotation") {
    if (facts.kind !== "code") refuse(id, "invalid", "is a note on code, and this is a plan");
    if (note.lineStart > note.lineEnd) refuse(id, "invalid", "ends before it starts");
  } else if (note.range) {
    if (note.type === "GLOBAL_COMMENT") refuse(id, "invalid", "is global, so it has no range");
    if (note.range.start > note.range.end) refuse(id, "invalid", "ends before it starts");
    if (note.range.end > length) refuse(id, "invalid", `ends after the text of version ${version}`);
  }
}

function checkUsage({ usage }: Draft): void {
  const full = (most: string): Refusal =>
    new Refusal("too-large", `A review holds at most ${most}. Delete some, or start a new review.`);
  if (usage.entries > LIMITS.entriesPerReview)
    throw full(`${LIMITS.entriesPerReview.toLocaleString("en")} notes, replies and reactions`);
  if (usage.length > LIMITS.discussionLength)
    throw full(`${formatBytes(LIMITS.discussionLength)} of notes`);
}

function refuse(entryId: string, code: ProblemCode, fault: string): never {
  throw new Refusal(code, `Entry ${entryId} ${fault}.`, { entryId });
}
