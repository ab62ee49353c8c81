import { db } from "@/lib/db/client";
import type { Review } from "@/lib/db/rows";
import type { CodeNote, Message, PlanNote, Preface } from "@/lib/feedback/note";
import type { Entry, NoteEntry, ReplyEntry } from "@/lib/model/entry";
import { type Discussion, isLost, type Thread, toDiscussion } from "@/lib/model/thread";
import { withoutUncleared } from "../guest-text";
import { KINDS } from "../kinds/rules";
import { isGuessed, placeThreads } from "../placed-threads";
import type { ReviewState } from "../review-state";
import { resolveImage } from "../threads/images";
import { locateThreads } from "../threads/locate";
import { toAnnotation } from "../threads/present-annotation";
import { versionText } from "../version-text";

/** All that a feedback text is written from, besides the version. It is plain JSON. */
export interface Material {
  notes: ((PlanNote | CodeNote) & { madeOn: number })[];
  preface: Preface;
  /** The entries behind `preface.images`, in the same order. */
  imageIds: string[];
}

interface Sources {
  entries: Entry[];
  verdicts: ReviewState["verdicts"];
  /** A member reads or sends this, so guests' text need not have been cleared before. */
  throughMember: boolean;
}

/** The open threads, placed in the newest version. */
export async function gatherMaterial(review: Review, sources: Sources): Promise<Material> {
  const { entries, verdicts, throughMember } = sources;
  const passed = throughMember ? entries : await withoutUncleared(review.id, entries);
  const discussion = toDiscussion(passed);
  const withheld =
    passed === entries ? 0 : countOpen(toDiscussion(entries)) - countOpen(discussion);

  const placed = await placeThreads(review, openThreads(discussion));
  const locations = await locateThreads(review, placed, review.version);
  const isEarlier = await earlierTest(review);
  const toMessage = ({ id, text, author, images = [] }: NoteEntry | ReplyEntry): Message => ({
    id,
    text,
    writer: discussion.authors.get(author),
    images: images.map((image) => resolveImage(review.id, discussion, image)),
  });

  const notes = placed.map((thread) => {
    const { id, note, replies, placement, currentText, applied } = thread;
    const state = isGuessed(thread) && !isLost(thread) ? "ambiguous" : placement?.state;
    return Object.assign(
      toAnnotation(note, locations.get(id)),
      toMessage(note),
      placement && "filePath" in placement ? placement : { state },
      {
        originalText: note.originalText,
        position: locations.get(id)?.position,
        replies: replies.map(toMessage),
        earlier: isEarlier(note),
        madeOn: note.version,
        currentText,
        applied,
      },
    );
  });
  const preface: Preface = {
    verdicts: verdicts.flatMap(({ by, verdict, note }) =>
      note ? [{ writer: { ...by, kind: "member" }, approve: verdict === "approve", note }] : [],
    ),
    images: discussion.images.map(({ image }) => resolveImage(review.id, discussion, image)),
    withheld,
  };
  return { notes, preface, imageIds: discussion.images.map(({ id }) => id) };
}

export async function writeFeedback(
  review: Review,
  { notes, preface }: Material,
  version = review.version,
): Promise<string> {
  const { content } = await versionText(review, version);
  return KINDS[review.kind].feedback(content, notes, preface);
}

export function entryIdsIn({ notes, imageIds }: Material): string[] {
  const messages = notes.flatMap((note) => [note, ...(note.replies ?? [])]);
  return [...messages.map(({ id }) => id), ...imageIds];
}

function openThreads({ threads }: Discussion): Thread[] {
  return threads.filter(({ state }) => !state?.resolved);
}

function countOpen(discussion: Discussion): number {
  return openThreads(discussion).reduce((count, { replies }) => count + 1 + replies.length, 0);
}

/**
 * A note is from an earlier round if a decision carried it, or if its version was replaced with
 * no decision. One that missed its version's decision is new, and so is all of a reopened misclick.
 */
async function earlierTest(review: Review): Promise<(note: NoteEntry) => boolean> {
  if (review.round === 1) return () => false;
  const rounds = await db()
    .Round.where({ reviewId: review.id })
    .where(({ decision }) => decision.some())
    .where(({ number }) => number.lt(review.round))
    .select("version")
    .include("decision", (decision) => decision.select("sent", "deliveredAt"))
    .all();
  const decided = new Set(rounds.map(({ version }) => version));
  const sent = new Set(
    rounds.flatMap(({ version, decision }) =>
      decision && (decision.deliveredAt || version < review.version) ? decision.sent : [],
    ),
  );
  return ({ id, version }) => sent.has(id) || (version < review.version && !decided.has(version));
}
