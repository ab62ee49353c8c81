import type { Review } from "@/lib/db/rows";
import type { NoteEntry } from "@/lib/model/entry";
import type { Anchor, Fate } from "@/lib/model/placement";
import { directFate, type PlacedThread, startingAnchor, type Thread } from "@/lib/model/thread";
import { cachedEach } from "./cache";
import { type Carried, KINDS } from "./kinds/rules";
import { versionText } from "./version-text";

const UNPLACED: Fate = { placement: { state: "unplaced" } };

interface Anchored {
  note: NoteEntry;
  anchor: Anchor;
}

/** Each thread with its fate in `version`. One that was made on a later version is unplaced. */
export async function placeThreads(
  review: Review,
  threads: Thread[],
  version = review.version,
): Promise<PlacedThread[]> {
  const anchored = threads.flatMap((thread) => {
    const anchor = startingAnchor(thread, version);
    return anchor && anchor.version < version ? [{ note: thread.note, anchor }] : [];
  });

  const fates = new Map<string, Fate>();
  for (const from of new Set(anchored.map(({ anchor }) => anchor.version))) {
    const notes = madeOn(from, anchored);
    const carried = await carry(review, from, version, notes);
    notes.forEach(({ note }, index) => fates.set(note.id, carried[index]!));
  }

  const lost = anchored.filter(({ note, anchor }) => {
    const { placement, applied } = fates.get(note.id)!;
    const replaced = applied && note.type !== "DELETION";
    return placement?.state === "removed" && !replaced && anchor.version < version - 1;
  });
  for (const [id, fate] of await followStepByStep(review, lost, version)) fates.set(id, fate);

  return threads.map((thread) =>
    Object.assign({}, thread, directFate(thread, version) ?? fates.get(thread.id) ?? UNPLACED),
  );
}

/** Its quote occurs more than once, and nobody has said which was meant. */
export function isGuessed({ note, state }: Thread): boolean {
  return note.kind === "annotation" && note.ambiguous === true && !state?.placed;
}

function madeOn(version: number, anchored: Anchored[]): Carried[] {
  return anchored.flatMap(({ note, anchor: { version: from, ...range } }) =>
    from === version ? [{ note, range }] : [],
  );
}

function carry(review: Review, from: number, to: number, notes: Carried[]): Promise<Fate[]> {
  const nameOf = ({ note, range }: Carried): string =>
    `fate/${from}/${to}/${note.id}/${JSON.stringify([range, note.type, requestedText(note)])}`;
  return cachedEach(review, notes, nameOf, async (missing) => {
    const [before, after] = await Promise.all([versionText(review, from), versionText(review, to)]);
    if (before.erased || after.erased) return missing.map(() => UNPLACED);
    return KINDS[review.kind].carry(before.content, after.content, missing);
  });
}

/** Whether a note was applied depends on this, and its author can edit it. */
function requestedText(note: NoteEntry): string | undefined {
  if (note.kind === "code-annotation") return note.suggestedCode;
  return note.type === "COMMENT" ? undefined : note.text;
}

/**
 * A passage that each version rewords a little ends up unlike its first form, so comparing the
 * two ends loses it. Gives the fates of those that survive every step between.
 */
async function followStepByStep(
  review: Review,
  lost: Anchored[],
  version: number,
): Promise<Map<string, Fate>> {
  let following: (Carried & { fate?: Fate })[] = [];
  const first = lost.reduce((least, { anchor }) => Math.min(least, anchor.version), version);
  for (let from = first; from < version; from++) {
    const notes = following.concat(madeOn(from, lost));
    const fates = await carry(review, from, from + 1, notes);
    following = notes.flatMap(({ note, fate: soFar }, index) => {
      const { placement, currentText = soFar?.currentText } = fates[index]!;
      if (!placement || !("start" in placement || "filePath" in placement)) return [];
      const { state: step, ...range } = placement;
      const previous = soFar?.placement?.state;
      const state =
        previous === "edited" || (previous === "moved" && step === "kept") ? previous : step;
      return [{ note, range, fate: { placement: { state, ...range }, currentText } }];
    });
  }
  return new Map(following.map(({ note, fate }) => [note.id, fate!]));
}
