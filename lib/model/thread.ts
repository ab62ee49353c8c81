import type {
  Author,
  Entry,
  ImageEntry,
  NoteEntry,
  ReactionEntry,
  ReplyEntry,
  ThreadStateEntry,
} from "./entry";
import type { Anchor, Fate, SourceRange } from "./placement";

export interface Thread {
  id: string;
  note: NoteEntry;
  /** Oldest first. */
  replies: ReplyEntry[];
  /** On the note and on its replies. */
  reactions: ReactionEntry[];
  state?: ThreadStateEntry;
}

export type PlacedThread = Thread & Fate;

/** A room's entries, arranged for reading. The server and the browser share this view. */
export interface Discussion {
  /** Oldest first. */
  threads: Thread[];
  authors: Map<string, Author>;
  images: ImageEntry[];
  /** From an imported image's path to the attachment that someone supplied for it. */
  suppliedImages: Map<string, string>;
}

export function isNote(entry: Entry): entry is NoteEntry {
  return entry.kind === "annotation" || entry.kind === "code-annotation";
}

export function createdAt(entry: NoteEntry | ReplyEntry): number {
  return entry.kind === "annotation" ? entry.createdA : entry.createdAt;
}

export function oldestFirst(a: NoteEntry | ReplyEntry, b: NoteEntry | ReplyEntry): number {
  return createdAt(a) - createdAt(b) || (a.id < b.id ? -1 : 1);
}

export function toDiscussion(entries: Iterable<Entry>): Discussion {
  const all = [...entries];
  const threads = all
    .filter(isNote)
    .sort(oldestFirst)
    .map((note): Thread => ({ id: note.id, note, replies: [], reactions: [] }));
  const threadOf = new Map(threads.map((thread) => [thread.id, thread]));

  for (const reply of all.filter((entry) => entry.kind === "reply").sort(oldestFirst)) {
    const thread = threadOf.get(reply.thread);
    if (thread?.id !== reply.thread) continue;
    thread.replies.push(reply);
    threadOf.set(reply.id, thread);
  }

  const discussion: Discussion = {
    threads,
    authors: new Map(),
    images: [],
    suppliedImages: new Map(),
  };
  for (const entry of all) {
    if (entry.kind === "reaction") threadOf.get(entry.target)?.reactions.push(entry);
    else if (entry.kind === "author") discussion.authors.set(entry.profile.id, entry.profile);
    else if (entry.kind === "image") discussion.images.push(entry);
    else if (entry.kind === "supplied-image")
      discussion.suppliedImages.set(entry.path, entry.attachment);
    else if (entry.kind === "thread-state") {
      const thread = threadOf.get(entry.thread);
      if (thread?.id === entry.thread) thread.state = entry;
    }
  }
  return discussion;
}

export function anchorOf(note: NoteEntry): Anchor | null {
  if (note.kind === "annotation") return note.range && { version: note.version, ...note.range };
  const { version, filePath, side, lineStart, lineEnd } = note;
  return { version, filePath, side, lineStart, lineEnd };
}

/** The anchor to place a thread from when reading `version`: a reviewer's pick, else the note's own. */
export function startingAnchor(thread: Thread, version: number): Anchor | null {
  const picked = thread.state?.placed;
  return picked && picked.version <= version ? picked : anchorOf(thread.note);
}

/** A thread's fate where no second text is needed; undefined if it must be carried to `version`. */
export function directFate(thread: Thread, version: number): Fate | undefined {
  const { note } = thread;
  if (note.type === "GLOBAL_COMMENT") return { placement: null };
  const anchor = startingAnchor(thread, version);
  if (!anchor) return { placement: { state: "unplaced" } };
  const { version: madeOn, ...range } = anchor;
  if (madeOn !== version) return undefined;
  const guessed = note.kind === "annotation" && note.ambiguous && anchor !== thread.state?.placed;
  return { placement: { state: guessed ? "ambiguous" : "exact", ...range } };
}

/** Where in the plan a thread is, if anywhere. */
export function rangeOf({ placement }: Fate): SourceRange | undefined {
  return placement && "start" in placement ? placement : undefined;
}

export function isLost({ placement }: Fate): boolean {
  return placement?.state === "removed" || placement?.state === "unplaced";
}

/** General comments, then notes by their place, then those that have lost it. */
export function inDocumentOrder(a: PlacedThread, b: PlacedThread): number {
  const [here, there] = [a.placement, b.placement];
  if (here && there && "start" in here && "start" in there) return here.start - there.start;
  if (here && there && "filePath" in here && "filePath" in there) {
    if (here.filePath !== there.filePath) return here.filePath < there.filePath ? -1 : 1;
    return here.lineEnd - there.lineEnd;
  }
  const rank = (thread: PlacedThread): number => (isLost(thread) ? 2 : thread.placement ? 1 : 0);
  return rank(a) - rank(b);
}
