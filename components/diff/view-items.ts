/** Turns the model's files into the items that the viewer draws. */
import {
  type CodeViewDiffItem,
  type DiffLineAnnotation,
  type FileDiffLoadedFiles,
  type FileDiffMetadata,
  processFile,
} from "@pierre/diffs";
import { formatPatch } from "diff";
import { api } from "@/lib/api/client";
import { derive, type Store } from "@/lib/model/store";
import type { PlacedThread } from "@/lib/model/thread";
import { isOnSide, type Row, rowsOf, type Side } from "@/lib/patch/rows";
import { toSelectedRange } from "@/lib/patch/selection";
import type { Hunk } from "@/lib/patch/types";
import { withAllContext } from "@/lib/patch/whole-file";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import type { ReviewSession } from "../review/session";
import { showsOldSide } from "./annotate";
import { targetOf } from "./arrange-threads";
import type { DiffModel } from "./diff-model";

/** The threads under one line. Line 0 is the top of the file. */
export type Slot = DiffLineAnnotation<PlacedThread[]>;
export type Item = CodeViewDiffItem<PlacedThread[]>;

export interface ViewItems {
  items: Store<Item[]>;
  /** Every line of the file that the page has. */
  rowsOf(file: DiffFile): Row[];
  loadWhole(file: DiffFile): Promise<FileDiffLoadedFiles>;
}

const VACANT: Slot = { side: "additions", lineNumber: -1, metadata: [] };

export function createViewItems(session: ReviewSession, model: DiffModel): ViewItems {
  const built = new Map<DiffFile, { item: Item; hunks?: Hunk[]; threads?: PlacedThread[] }>();
  const wholeRows = new Map<DiffFile, Row[]>();
  const hunksOf = (file: DiffFile): Hunk[] | undefined => model.loader.hunks.get().get(file);

  function isShown(file: DiffFile, side: Side, line: number, thread: PlacedThread): boolean {
    if (side === "old" && !showsOldSide(session, file)) return false;
    const inHunk = (hunk: Hunk): boolean =>
      line >= hunk[`${side}Start`] && line < hunk[`${side}Start`] + hunk[`${side}Lines`];
    if (hunksOf(file)?.some(inHunk)) return true;
    // Only the reader who expanded some context and wrote there is sure to have it open.
    const madeAt = thread.note.kind === "code-annotation" ? thread.note.createdAt : 0;
    return (
      wholeRows.has(file) && thread.note.author === session.me.id && madeAt > performance.timeOrigin
    );
  }

  function slotOf(file: DiffFile, thread: PlacedThread): Slot {
    const target = targetOf(thread)!;
    if (!target.scope && isShown(file, target.side, target.lineEnd, thread)) {
      return { side: toSelectedRange(target).side, lineNumber: target.lineEnd, metadata: [] };
    }
    return {
      side: file.change === "deleted" ? "deletions" : "additions",
      lineNumber: 0,
      metadata: [],
    };
  }

  /** React knows a slot by its index, so each keeps it: a new note must not remount a composer. */
  function slotsOf(file: DiffFile, threads: PlacedThread[], before: Slot[]): Slot[] {
    const keyOf = ({ side, lineNumber }: Slot): string => side + lineNumber;
    const slots = new Map<string, Slot>();
    for (const thread of threads) {
      const slot = slotOf(file, thread);
      if (!slots.has(keyOf(slot))) slots.set(keyOf(slot), slot);
      slots.get(keyOf(slot))!.metadata.push(thread);
    }
    const kept = before.map((old) => slots.get(keyOf(old)) ?? VACANT);
    for (const old of before) slots.delete(keyOf(old));
    return [...kept, ...slots.values()];
  }

  function itemOf(file: DiffFile): Item {
    const last = built.get(file);
    const hunks = hunksOf(file);
    const threads = model.threads.get().byFile.get(file);
    const collapsed = !hunks || !model.isOpen.get()(file);
    const sameHunks = last !== undefined && last.hunks === hunks;
    const sameSlots = sameHunks && last.threads === threads;
    if (sameSlots && last.item.collapsed === collapsed) return last.item;

    const slots = last?.item.annotations ?? [];
    const item: Item = {
      id: file.path,
      type: "diff",
      version: (last?.item.version ?? 0) + 1,
      collapsed,
      fileDiff: sameHunks ? last.item.fileDiff : toFileDiff(file, hunks),
      annotations: sameSlots ? slots : slotsOf(file, threads ?? [], slots),
    };
    built.set(file, { item, hunks, threads });
    return item;
  }

  return {
    items: derive([model.listed, model.loader.hunks, model.isOpen, model.threads], () =>
      model.listed.get().map(itemOf),
    ),
    rowsOf: (file) => wholeRows.get(file) ?? rowsOf(hunksOf(file) ?? []),
    async loadWhole(file) {
      const { id, version } = session;
      const { path, oldPath = path } = file;
      const { content } = await api("GET /reviews/:id/diff/whole-file", { id, version, path });
      const rows = withAllContext(hunksOf(file) ?? [], content);
      if (!rows) throw new Error(`${path} has lines that are too long to show it whole.`);
      wholeRows.set(file, rows);
      const before = rows.flatMap((row) => (isOnSide(row, "old") ? row.text : [])).join("");
      return {
        oldFile: { name: oldPath, contents: before },
        newFile: { name: path, contents: content },
      };
    },
  };
}

const TYPES = {
  added: "new",
  deleted: "deleted",
  modified: "change",
  renamed: "rename-changed",
  copied: "rename-changed",
} as const;

/** The viewer's own parser lays the hunks out. It gets no real name, as it misreads some. */
function toFileDiff(file: DiffFile, hunks: Hunk[] | undefined): FileDiffMetadata {
  const names = {
    oldFileName: "a/_",
    newFileName: "b/_",
    oldHeader: undefined,
    newHeader: undefined,
  };
  const text = formatPatch({ ...names, isGit: true, hunks: hunks ?? [] });
  const parsed = processFile(text, { cacheKey: hunks && file.path })!;
  parsed.hunks.forEach((hunk, index) => (hunk.hunkContext = hunks?.[index]?.heading));
  return { ...parsed, name: file.path, prevName: file.oldPath, type: TYPES[file.change] };
}
