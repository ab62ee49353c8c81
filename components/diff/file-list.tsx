import type { CodeViewItem, SelectedLineRange } from "@pierre/diffs";
import {
  CodeView,
  type CodeViewAnnotationArgs,
  type CodeViewReactOptions,
} from "@pierre/diffs/react";
import { type ReactNode, useCallback, useEffect, useMemo, useRef, useState } from "react";
import type { PlacedThread } from "@/lib/model/thread";
import { useReadyMark } from "../review/ready-mark";
import { useReview } from "../review/session";
import { useCan } from "../review/use-can";
import { ThreadCard } from "../threads/thread-card";
import { toastError } from "../ui/toast";
import { useStore } from "../ui/use-store";
import { commentOnLines } from "./annotate";
import { useDiff } from "./diff-model";
import { FileHeader } from "./file-header";
import { labelControls } from "./label-controls";
import { Overview } from "./overview";
import { useDiffKeys } from "./use-diff-keys";
import { useNavigation, type Viewer } from "./use-navigation";
import { createViewItems } from "./view-items";
import { APPEARANCE } from "./viewer-options";

/** One scrolling list of every file, of which only what is near the view is drawn. */
export function FileList(): ReactNode {
  const session = useReview();
  const model = useDiff();
  const view = useMemo(() => createViewItems(session, model), [session, model]);
  const items = useStore(view.items);
  const layout = useStore(model.layout);
  const expandable = useStore(model.expandable);
  const canComment = useCan("comment");
  const viewer: Viewer = useRef(null);
  const [painted, setPainted] = useState(false);
  const onScroll = useNavigation(viewer, items, painted);
  const onKeyDown = useDiffKeys(viewer, view);

  // The viewer mounts this with its first lines.
  const renderOverview = useCallback(
    () => (
      <div ref={() => setPainted(true)}>
        <Overview />
      </div>
    ),
    [],
  );

  useReadyMark(painted);
  useEffect(() => {
    // Whatever it fails to fetch is asked for again when it comes into view.
    if (painted) model.loader.prefetch().catch(() => {});
  }, [model, painted]);

  const options = useMemo((): CodeViewReactOptions<PlacedThread[], undefined> => {
    function onSelected(range: SelectedLineRange | null, { item }: { item: { id: string } }): void {
      const file = model.byPath.get(item.id)!;
      model.current.set(file);
      if (range) commentOnLines(session, file, view.rowsOf(file), { side: "additions", ...range });
    }
    return {
      ...APPEARANCE,
      diffStyle: layout,
      enableLineSelection: canComment,
      enableGutterUtility: canComment,
      // With a handler the button starts a selection, which then ends like any other.
      onGutterUtilityClick() {},
      onLineSelectionEnd: onSelected,
      onPostRender: labelControls,
      onItemCollapsedChange: (_, { id, collapsed }) =>
        model.setOpen(model.byPath.get(id)!, !collapsed),
      loadDiffFiles: expandable
        ? ({ name }) =>
            view.loadWhole(model.byPath.get(name)!).catch((error: unknown) => {
              toastError(error);
              throw error;
            })
        : undefined,
    };
  }, [session, model, view, layout, expandable, canComment]);

  return (
    <div className="flex min-h-0 grow" onKeyDown={onKeyDown}>
      <CodeView
        ref={viewer}
        containerRef={describeScroller}
        className="min-w-0 grow scroll-pb-20 overflow-y-auto overscroll-contain outline-none"
        items={items}
        options={options}
        onScroll={onScroll}
        renderCodeViewHeader={renderOverview}
        renderCustomHeader={renderHeader}
        renderAnnotation={renderSlot}
      />
    </div>
  );
}

function describeScroller(element: HTMLElement | null): void {
  if (element) Object.assign(element, { role: "region", ariaLabel: "Changes", tabIndex: 0 });
}

function renderHeader({ id }: CodeViewItem<PlacedThread[]>): ReactNode {
  return <FileHeader path={id} />;
}

function renderSlot(
  ...[{ lineNumber, metadata }]: CodeViewAnnotationArgs<PlacedThread[]>
): ReactNode {
  return (
    <div className="flex max-w-2xl flex-col gap-2 p-2 empty:hidden">
      {metadata.map((thread) => (
        <ThreadCard key={thread.id} thread={thread} listed={lineNumber === 0} />
      ))}
    </div>
  );
}
