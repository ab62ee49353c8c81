import { createContext, use } from "react";
import { api } from "@/lib/api/client";
import type { Author } from "@/lib/model/entry";
import { serverEntryId } from "@/lib/model/entry-key";
import type { SourceRange } from "@/lib/model/placement";
import { createStore, derive, type Store, type WritableStore } from "@/lib/model/store";
import type { PlacedThread } from "@/lib/model/thread";
import type { OpenedReview } from "@/lib/reviews/open-review";
import type { ReviewState } from "@/lib/reviews/review-state";
import { connectRoom } from "@/lib/sync/client/connect";
import type { RoomClient } from "@/lib/sync/client/types";
import { createDrafts, type Drafts } from "../threads/drafts";
import { type Filter, matches, NO_FILTER } from "../threads/filter";
import { createWriter, type Writer } from "../threads/writer";
import type { DialogName } from "./dialogs";
import { passageOf, type ReviewView } from "./links";
import { type PlacedDiscussion, placeDiscussion } from "./placed-discussion";

/** All that one open review page knows. Components watch only the stores that they show. */
export interface ReviewSession {
  id: string;
  /** The version on this page, which need not be the newest. */
  version: number;
  /** The version that it is compared with. */
  since: number | undefined;
  /** A passage to open at, such as a search hit. */
  at: SourceRange | undefined;
  me: Author;
  room: RoomClient;
  state: Store<ReviewState>;
  /** Fetch `state` again. The room asks for this by itself when anyone changes it. */
  refresh(): Promise<void>;
  /** This version's threads in document order, with a thread for each note being drafted. */
  discussion: Store<PlacedDiscussion>;
  filter: WritableStore<Filter>;
  /** The threads that pass the filter. */
  shown: Store<PlacedThread[]>;
  activeId: WritableStore<string | null>;
  /** A request that the document scroll to a thread. Make one with `reveal`. */
  revealed: Store<{ id: string } | null>;
  reveal(id: string): void;
  /** The thread for which the reader is picking a passage. */
  placingId: WritableStore<string | null>;
  drafts: Drafts;
  writer: Writer;
  dialog: WritableStore<DialogName | null>;
}

export function createSession(
  opened: Omit<OpenedReview, "document">,
  view: ReviewView,
): ReviewSession {
  const { ticket, snapshot, version } = opened;
  const id = ticket.reviewId;
  const room = connectRoom(ticket, { snapshot });
  const state = createStore(opened.state);
  const drafts = createDrafts(ticket);
  // An erased note must not live on as someone's unfinished edit of it.
  room.entries.subscribe(() => {
    for (const draftId of drafts.open.get().keys())
      if (room.entries.get().has(serverEntryId("tombstone", draftId))) drafts.close(draftId);
  });
  const discussion = placeDiscussion({ id, version, room, drafts });
  // An older version is read with its notes as they stood, though they were resolved since.
  const filter = createStore<Filter>(
    version < opened.state.version ? { ...NO_FILTER, state: "all" } : NO_FILTER,
  );
  const activeId = createStore<string | null>(null);
  const revealed = createStore<{ id: string } | null>(null);

  // A thread that is linked to, or being written in, shows whatever the filter says.
  const shown = derive([discussion, filter, revealed], () => {
    const { threads, drafting } = discussion.get();
    return threads.filter(
      (thread) =>
        drafting.has(thread.id) ||
        thread.id === revealed.get()?.id ||
        matches(filter.get(), thread),
    );
  });
  activeId.subscribe(() => revealed.set(null));

  let newestRequest = 0;
  async function refresh(): Promise<void> {
    const request = ++newestRequest;
    const fresh = await api("GET /reviews/:id/state", { id });
    if (request !== newestRequest) return;
    const erased = ({ versions }: ReviewState): number => versions.filter((v) => v.erased).length;
    // The erased text may be what this page shows.
    if (erased(fresh) > erased(state.get())) location.reload();
    state.set(fresh);
  }
  // A failure needs no message: the room shows that it is offline, and signals again once back.
  const refreshQuietly = (): void => void refresh().catch(() => {});
  room.onReviewChanged(refreshQuietly);
  // A newcomer may be new to the workspace too, and so not yet among the people to mention.
  derive([discussion], () => discussion.get().authors.size).subscribe(refreshQuietly);

  return {
    id,
    version,
    since: view.since,
    at: passageOf(view),
    me: ticket.author,
    room,
    state,
    refresh,
    discussion,
    filter,
    shown,
    activeId,
    revealed,
    reveal(threadId) {
      activeId.set(threadId);
      revealed.set({ id: threadId });
    },
    placingId: createStore<string | null>(null),
    drafts,
    writer: createWriter({ ticket, version, room, drafts, activeId }),
    dialog: createStore<DialogName | null>(null),
  };
}

export const SessionContext = createContext<ReviewSession | null>(null);

export function useReview(): ReviewSession {
  const session = use(SessionContext);
  if (!session) throw new Error("useReview() is for components inside <Live>.");
  return session;
}
