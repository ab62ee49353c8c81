import { type Actor, identityOf } from "@/lib/access/actor";
import { authorizeReview } from "@/lib/access/policy";
import type { NoteEntry } from "@/lib/model/entry";
import { orderedId } from "@/lib/model/id";
import { Problem } from "@/lib/model/problem";
import { toDiscussion } from "@/lib/model/thread";
import { admitAuthor, writeEntries } from "@/lib/sync/entries";
import { KINDS } from "../kinds/rules";
import { requireContent } from "../version-text";
import { type Draft, isCodeDraft, requireText } from "./draft";
import { imageAt } from "./images";
import { type AnnotationReply, presentThreads } from "./present-annotation";

interface NewAnnotations {
  id: string;
  /** The version that the anchors and quotes refer to; the newest if absent. */
  version?: number;
  annotations: Draft[];
}

/** All of them are committed, or none. */
export async function addAnnotations(
  actor: Actor,
  input: NewAnnotations,
): Promise<AnnotationReply[]> {
  const { review } = await authorizeReview(actor, "comment", input.id);
  const drafts = input.annotations.map(({ imagePaths, ...draft }) => ({
    ...draft,
    images: draft.images ?? imagePaths?.map((path) => imageAt(review.id, path)),
  }));
  drafts.forEach(requireText);
  const version = versionOf(input) ?? review.version;
  const content = await requireContent(review, version);
  const placed = await KINDS[review.kind].place(content, drafts);

  const identity = identityOf(actor);
  const now = Date.now();
  const notes = placed.map((draft): NoteEntry => {
    const stamp = { id: orderedId(), author: identity.id, version };
    return draft.kind === "annotation"
      ? { ...draft, ...stamp, createdA: now }
      : { ...draft, ...stamp, createdAt: now };
  });
  await writeEntries(review.id, identity, () => ({ put: notes }));

  const added = toDiscussion(notes);
  added.authors.set(identity.id, await admitAuthor(review.id, identity));
  return presentThreads(review, added, added.threads);
}

function versionOf({ version, annotations }: NewAnnotations): number | undefined {
  const named = annotations.map((draft) =>
    isCodeDraft(draft) ? undefined : draft.anchor?.version,
  );
  const [first, other] = new Set([version, ...named].filter((number) => number !== undefined));
  if (other === undefined) return first;
  throw new Problem(
    "invalid",
    `The request names versions ${first} and ${other}. Send one request for each.`,
  );
}
