import type { KeyboardEvent } from "react";
import type { SelectedLineRange } from "@/lib/model/code-annotation";
import { isOnSide, type Row } from "@/lib/patch/rows";
import { rowIndexAt } from "@/lib/patch/selection";
import type { DiffFile } from "@/lib/reviews/code/diff-file";
import { useReview } from "../review/session";
import { useShortcuts } from "../review/shortcuts";
import { useCan } from "../review/use-can";
import { commentOnFile, commentOnLines, takesNotes } from "./annotate";
import { useDiff } from "./diff-model";
import type { Viewer } from "./use-navigation";
import type { ViewItems } from "./view-items";

/** Binds the diff's keys. Gives the listener for those that move a selection of lines. */
export function useDiffKeys(viewer: Viewer, view: ViewItems): (event: KeyboardEvent) => void {
  const session = useReview();
  const model = useDiff();
  const canComment = useCan("comment");

  const onCurrent = (act: (file: DiffFile) => unknown) => (): void => {
    const file = model.current.get();
    if (file) act(file);
  };

  function step(by: 1 | -1): void {
    const listed = model.listed.get();
    const next = listed[listed.indexOf(model.current.get()!) + by];
    if (next) model.goTo({ filePath: next.path });
  }

  function toggleViewed(file: DiffFile): void {
    const viewed = !model.viewed.get().has(file.fingerprint);
    model.setViewed(file, viewed);
    if (viewed) step(1);
  }

  function select(file: DiffFile, from: Row, to: Row): void {
    const [start, end] = [pointAt(from), pointAt(to)];
    const range = {
      start: start.lineNumber,
      side: start.side,
      end: end.lineNumber,
      endSide: end.side,
    };
    viewer.current?.setSelectedLines({ id: file.path, range });
    viewer.current?.scrollTo({ type: "line", id: file.path, ...end, align: "nearest", offset: 80 });
  }

  function startSelecting(file: DiffFile): void {
    model.setOpen(file, true);
    const list = viewer.current?.getInstance();
    const top = list?.getScrollAnchor(list.getScrollTop());
    const rows = view.rowsOf(file);
    const isWithin = top?.type === "line" && top.id === file.path;
    const inView = rows.slice(
      isWithin ? rowIndexAt(rows, top.side ?? "additions", top.lineNumber) : 0,
    );
    const row = inView.find(({ mark }) => mark !== " ") ?? inView[0];
    if (row) select(file, row, row);
    list?.getContainerElement()?.focus();
  }

  useShortcuts("Diff", [
    { key: "n", label: "Next file", run: () => step(1) },
    { key: "p", label: "Previous file", run: () => step(-1) },
    { key: "v", label: "Mark the file as viewed", run: onCurrent(toggleViewed) },
    {
      key: "z",
      label: "Collapse or expand the file",
      run: onCurrent((file) => model.setOpen(file, !model.isOpen.get()(file))),
    },
    {
      key: "u",
      label: "Split or unified",
      run: () => model.layout.set(model.layout.get() === "split" ? "unified" : "split"),
    },
    // The browser's own would find only the lines that are drawn.
    { key: "mod+f", label: "Find in the code", run: () => viewer.current?.openSearch() },
    canComment && {
      key: "c",
      label: "Pick lines to comment on, with arrows, Shift and Enter",
      run: onCurrent(startSelecting),
    },
    canComment && {
      key: "f",
      label: "Comment on the file",
      run: onCurrent((file) => takesNotes(file) && commentOnFile(session, file)),
    },
  ]);

  return (event) => {
    const selection = viewer.current?.getSelectedLines();
    const scroller = viewer.current?.getInstance()?.getContainerElement();
    if (!selection || event.target !== scroller || event.ctrlKey || event.metaKey) return;
    const file = model.byPath.get(selection.id)!;
    const rows = view.rowsOf(file);
    const range: SelectedLineRange = { side: "additions", ...selection.range };
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -20, PageDown: 20 }[event.key];

    if (by) {
      const index = rowIndexAt(rows, range.endSide ?? range.side, range.end) + by;
      const to = rows[Math.max(0, Math.min(index, rows.length - 1))];
      const from = event.shiftKey ? rows[rowIndexAt(rows, range.side, range.start)] : to;
      if (from && to) select(file, from, to);
    } else if (event.key === "Enter") commentOnLines(session, file, rows, range);
    else if (event.key === "Escape") viewer.current?.clearSelectedLines();
    else return;
    event.preventDefault();
  };
}

function pointAt(row: Row): { lineNumber: number; side: SelectedLineRange["side"] } {
  return isOnSide(row, "new")
    ? { lineNumber: row.new, side: "additions" }
    : { lineNumber: row.old, side: "deletions" };
}
