import { createContext, use } from "react";
import { api, type OutputOf } from "@/lib/api/client";
import { createStore, derive, type Store, type WritableStore } from "@/lib/model/store";
import type { Target } from "@/lib/patch/lines";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import type { ReviewSession } from "../review/session";
import { toastError } from "../ui/toast";
import { type ArrangedThreads, arrangeThreads } from "./arrange-threads";
import { createHunkLoader, type HunkLoader } from "./hunk-loader";

export type Layout = "split" | "unified";

/** A file to bring into view. Naming lines, or `scope`, also opens it. */
export interface Destination extends Partial<Target> {
  filePath: string;
  /** Scroll no further than it takes to show it. */
  nearest?: true;
}

/** All that the diff view knows beyond the review's session. */
export interface DiffModel {
  files: DiffFile[];
  byPath: ReadonlyMap<string, DiffFile>;
  loader: HunkLoader;
  threads: Store<ArrangedThreads>;
  filter: WritableStore<string>;
  /** The files that pass the filter. */
  listed: Store<DiffFile[]>;
  /** Fingerprints of the files that this reader has ticked. */
  viewed: Store<ReadonlySet<string>>;
  setViewed(file: DiffFile, viewed: boolean): void;
  /** Whole files were sent, so the lines around hunks can be shown. */
  expandable: Store<boolean>;
  isOpen: Store<(file: DiffFile) => boolean>;
  setOpen(file: DiffFile, open: boolean): void;
  /** The file at the top of the view. */
  current: WritableStore<DiffFile | undefined>;
  /** A request to scroll, which the list clears when it has. */
  destination: WritableStore<Destination | null>;
  goTo(destination: Destination): void;
  layout: WritableStore<Layout>;
}

type DiffState = OutputOf<"GET /reviews/:id/diff/state">;

const LAYOUT_KEY = "planroom:diff-layout";

export async function loadDiffModel(session: ReviewSession): Promise<DiffModel> {
  const { id, version, since, at, room } = session;
  const fetchState = (): Promise<DiffState> => api("GET /reviews/:id/diff/state", { id, version });
  const [diff, initial] = await Promise.all([
    api("GET /reviews/:id/diff", { id, version, since, at: at?.start }),
    fetchState(),
  ]);
  const state = createStore(initial);
  // Whole files arrive just after their version. A failure only leaves context unexpandable.
  room.onReviewChanged(() => void fetchState().then(state.set, () => {}));
  return createDiffModel(session, diff, state);
}

function createDiffModel(
  session: ReviewSession,
  { files, batch, found }: OutputOf<"GET /reviews/:id/diff">,
  state: Store<DiffState>,
): DiffModel {
  const { id, version, since, room } = session;
  const byPath = new Map(files.map((file) => [file.path, file]));
  const filter = createStore("");
  const listed = derive([filter], () => {
    const words = filter.get().toLowerCase().split(/\s+/);
    return files.filter(({ path }) => words.every((word) => path.toLowerCase().includes(word)));
  });

  // What the reader does here is laid over the server's state, so a slow reply cannot undo it.
  const ticks = createStore<ReadonlyMap<string, boolean>>(new Map());
  const viewed = derive([state, ticks], () => {
    const all = [...state.get().viewed, ...ticks.get().keys()];
    return new Set(all.filter((fingerprint) => ticks.get().get(fingerprint) ?? true));
  });
  const toggled = createStore<ReadonlyMap<DiffFile, boolean>>(new Map());
  const isOpen = derive(
    [viewed, toggled],
    () => (file: DiffFile) =>
      toggled.get().get(file) ?? !(file.fold || viewed.get().has(file.fingerprint)),
  );
  const destination = createStore<Destination | null>(null);
  function setOpen(file: DiffFile, open: boolean): void {
    toggled.set(new Map(toggled.get()).set(file, open));
    // Collapsing a file from its middle would otherwise leave the reader some files further on.
    if (!open) destination.set({ filePath: file.path, nearest: true });
  }

  const current = createStore<DiffFile | undefined>(undefined);
  current.subscribe(() => room.setWhereabouts({ version, file: current.get()?.path }));
  current.set(files[0]);

  const layout = createLayout();

  const loader = createHunkLoader({ id, version, since }, files, batch);
  function goTo(place: Destination): void {
    const file = byPath.get(place.filePath);
    if (!file) return;
    if (!listed.get().includes(file)) filter.set("");
    if (place.lineEnd || place.scope) setOpen(file, true);
    if (isOpen.get()(file)) loader.load(file);
    current.set(file);
    destination.set(place);
  }
  if (found) goTo(found);

  return {
    files,
    byPath,
    loader,
    threads: derive<ArrangedThreads>([session.shown], (last) =>
      arrangeThreads(session.shown.get(), files, last),
    ),
    filter,
    listed,
    viewed,
    setViewed(file, ticked) {
      const { fingerprint } = file;
      const show = (value: boolean): void =>
        ticks.set(new Map(ticks.get()).set(fingerprint, value));
      show(ticked);
      setOpen(file, !ticked && !file.fold);
      api("POST /reviews/:id/diff/viewed", {
        id,
        version,
        since,
        fingerprint,
        viewed: ticked,
      }).catch((error: unknown) => {
        show(!ticked);
        toastError(error);
      });
    },
    expandable: derive([state], () => state.get().expandable),
    isOpen,
    setOpen,
    current,
    destination,
    goTo,
    layout,
  };
}

/** A narrow window starts in one column, or goes back to it. The choice in a wide one is kept. */
function createLayout(): WritableStore<Layout> {
  const narrow = matchMedia("(width < 64rem)");
  const fitting = (): Layout =>
    narrow.matches ? "unified" : ((localStorage.getItem(LAYOUT_KEY) as Layout | null) ?? "split");
  const layout = createStore(fitting());
  layout.subscribe(() => narrow.matches || localStorage.setItem(LAYOUT_KEY, layout.get()));
  narrow.addEventListener("change", () => layout.set(fitting()));
  return layout;
}

export const DiffContext = createContext<DiffModel | null>(null);

export function useDiff(): DiffModel {
  const model = use(DiffContext);
  if (!model) throw new Error("useDiff() is for components inside <DiffDocument>.");
  return model;
}
