import { Search } from "lucide-react";
import { type ReactNode, useEffect, useEffectEvent, useMemo, useRef, useState } from "react";
import { useShortcuts } from "../review/shortcuts";
import { EmptyState } from "../ui/empty-state";
import { Input } from "../ui/field";
import { useStore } from "../ui/use-store";
import { useDiff } from "./diff-model";
import { FileRow, FolderRow, ROW_HEIGHT } from "./tree-row";
import { treeRows } from "./tree-rows";

/** Rows are drawn a page at a time: the one in view and enough around it for the tallest screen. */
const PAGE = 20;
const PAGES_DRAWN = 5;

export function FileTree({ onPick }: { onPick?: () => void }): ReactNode {
  const model = useDiff();
  const listed = useStore(model.listed);
  const filter = useStore(model.filter);
  const [closed, setClosed] = useState<ReadonlySet<string>>(new Set());
  const [page, setPage] = useState(0);
  const input = useRef<HTMLInputElement>(null);
  const scroller = useRef<HTMLDivElement>(null);
  const rows = useMemo(
    () => treeRows(listed, filter ? new Set() : closed),
    [listed, filter, closed],
  );
  const first = Math.max(0, Math.min(page * PAGE, rows.length) - PAGE);

  useShortcuts("Diff", [
    !onPick && { key: "/", label: "Filter files", run: () => input.current?.focus() },
  ]);

  const followCurrent = useEffectEvent(() => {
    const index = rows.findIndex(({ file }) => file && file === model.current.get());
    const box = scroller.current;
    if (index < 0 || !box) return;
    const lowest = (index + 2) * ROW_HEIGHT - box.clientHeight;
    box.scrollTop = Math.min(Math.max(box.scrollTop, lowest), (index - 1) * ROW_HEIGHT);
  });
  useEffect(() => {
    followCurrent();
    return model.current.subscribe(() => followCurrent());
  }, [model]);

  function pick(filePath: string): void {
    model.goTo({ filePath });
    onPick?.();
  }

  function toggle(folder: string): void {
    const next = new Set(closed);
    if (!next.delete(folder)) next.add(folder);
    setClosed(next);
  }

  return (
    <>
      <div className="flex h-12 shrink-0 items-center px-2">
        <Input
          ref={input}
          type="search"
          aria-label="Filter files"
          placeholder="Filter files"
          className="h-8!"
          value={filter}
          onChange={(event) => model.filter.set(event.target.value)}
          onKeyDown={(event) => {
            if (event.key !== "Enter" || event.nativeEvent.isComposing || !listed[0]) return;
            event.currentTarget.blur();
            pick(listed[0].path);
          }}
        />
      </div>
      <div
        ref={scroller}
        className="min-h-0 grow overflow-y-auto px-2 pb-2"
        onScroll={(event) => setPage(Math.floor(event.currentTarget.scrollTop / ROW_HEIGHT / PAGE))}
      >
        {rows.length === 0 && filter && (
          <EmptyState icon={Search} title="No file matches">
            Try fewer letters of its path.
          </EmptyState>
        )}
        <ul style={{ height: rows.length * ROW_HEIGHT, paddingTop: first * ROW_HEIGHT }}>
          {rows.slice(first, first + PAGE * PAGES_DRAWN).map((row) => (
            <li key={row.path}>
              {row.file ? (
                <FileRow row={row} file={row.file} onClick={() => pick(row.path)} />
              ) : (
                <FolderRow
                  row={row}
                  open={!!filter || !closed.has(row.path)}
                  onClick={() => toggle(row.path)}
                />
              )}
            </li>
          ))}
        </ul>
      </div>
    </>
  );
}
