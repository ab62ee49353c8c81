import { z } from "zod";
import { route } from "@/lib/api/route";
import { ReactionEntry } from "@/lib/model/entry";
import { CommentText, VersionNumber } from "@/lib/model/fields";
import { LIMITS } from "@/lib/model/limits";
import { Fate } from "@/lib/model/placement";
import { eraseEntry } from "@/lib/reviews/erasure/erase-entry";
import { acceptGuestText } from "@/lib/reviews/threads/accept-guest-text";
import { addAnnotations } from "@/lib/reviews/threads/add-annotations";
import { addReply } from "@/lib/reviews/threads/add-reply";
import { Draft, MessageExtras } from "@/lib/reviews/threads/draft";
import { deleteEntry, editEntry } from "@/lib/reviews/threads/edit-entry";
import { AnnotationReply } from "@/lib/reviews/threads/present-annotation";
import { react } from "@/lib/reviews/threads/react";
import { listAnnotations, readFates } from "@/lib/reviews/threads/read-threads";
import { resolveThread, resolveThreads } from "@/lib/reviews/threads/resolve-threads";
import { Done, OfReview, Ordinal, PathId } from "./fields";

const InVersion = OfReview.extend({ version: Ordinal.optional() });
const OfThread = OfReview.extend({ threadId: PathId });
const OfEntry = OfReview.extend({ entryId: PathId });
const Wording = { text: CommentText.optional(), suggestedCode: CommentText.optional() };
const Annotations = z.object({ annotations: z.array(AnnotationReply) });

export const threadRoutes = {
  "GET /reviews/:id/annotations": route({
    summary: "List all annotations, oldest first, placed in a version",
    input: InVersion,
    output: Annotations,
    run: async (input, { actor }) => ({ annotations: await listAnnotations(actor, input) }),
  }),

  "POST /reviews/:id/annotations": route({
    summary: "Annotate by anchor, by quote or by lines",
    input: OfReview.extend({
      version: VersionNumber.optional(),
      annotations: z.array(Draft).min(1).max(LIMITS.entriesPerReview),
    }),
    output: Annotations,
    statuses: [201],
    run: async (input, { actor }) => ({ annotations: await addAnnotations(actor, input) }),
  }),

  "GET /reviews/:id/fates": route({
    summary: "Tell what became of the threads that were made on earlier versions",
    input: InVersion,
    output: z.object({ fates: z.record(z.string(), Fate) }),
    run: async (input, { actor }) => ({ fates: await readFates(actor, input) }),
  }),

  "POST /reviews/:id/annotations/:threadId/replies": route({
    summary: "Reply to a thread",
    input: OfThread.extend({ text: CommentText, ...MessageExtras }),
    output: AnnotationReply,
    statuses: [201],
    run: (input, { actor }) => addReply(actor, input),
  }),

  "POST /reviews/:id/annotations/:threadId/resolve": route({
    summary: "Resolve a thread",
    input: OfThread,
    output: AnnotationReply,
    run: (input, { actor }) => resolveThread(actor, { ...input, resolved: true }),
  }),

  "POST /reviews/:id/annotations/:threadId/reopen": route({
    summary: "Reopen a thread",
    input: OfThread,
    output: AnnotationReply,
    run: (input, { actor }) => resolveThread(actor, { ...input, resolved: false }),
  }),

  "POST /reviews/:id/resolutions": route({
    summary: "Resolve or reopen many threads at once",
    input: OfReview.extend({
      threadIds: z.array(z.string()).max(LIMITS.entriesPerReview),
      resolved: z.boolean(),
    }),
    output: Done,
    run: (input, { actor }) => resolveThreads(actor, input).then(() => ({})),
  }),

  "PATCH /reviews/:id/entries/:entryId": route({
    summary: "Edit your own note or reply, or an imported one",
    input: OfEntry.extend(Wording),
    output: AnnotationReply,
    run: (input, { actor }) => editEntry(actor, input),
  }),

  "DELETE /reviews/:id/entries/:entryId": route({
    summary: "Delete your own note or reply, or an imported one",
    input: OfEntry,
    output: Done,
    run: (input, { actor }) => deleteEntry(actor, input).then(() => ({})),
  }),

  "POST /reviews/:id/entries/:entryId/reactions": route({
    summary: "Set or clear your reaction to a note or reply",
    input: OfEntry.extend({ emoji: ReactionEntry.shape.emoji, on: z.boolean().default(true) }),
    output: AnnotationReply,
    run: (input, { actor }) => react(actor, input),
  }),

  "POST /reviews/:id/entries/:entryId/acceptance": route({
    summary: "Let agents read a guest's note or reply, given its text as you read it",
    input: OfEntry.extend(Wording),
    output: Done,
    run: (input, { actor }) => acceptGuestText(actor, input).then(() => ({})),
  }),

  "POST /reviews/:id/entries/:entryId/erasure": route({
    summary: "Erase a reply, or a note with its replies, for good",
    input: OfEntry,
    output: Done,
    run: (input, { actor }) => eraseEntry(actor, input).then(() => ({})),
  }),
};
