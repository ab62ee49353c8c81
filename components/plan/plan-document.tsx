import { type ReactNode, useCallback, useEffect, useState } from "react";
import { onDemand, usePreload } from "../ui/on-demand";
import type { RenderedPlan } from "@/lib/markdown/render";
import { SelectionFlags } from "../presence/selection-flags";
import { Live } from "../review/live";
import { useReadyMark } from "../review/ready-mark";
import { useReview } from "../review/session";
import { EmptyMargin } from "./empty-margin";
import { PrintedThreads } from "../threads/printed-threads";
import { useMedia } from "../ui/use-media";
import { useStore } from "../ui/use-store";
import { Annotating } from "./annotating";
import { Contents } from "./contents";
import { enhancePlan } from "./enhance";
import { useHighlights } from "./highlights";
import type { HtmlClaim } from "./html-handover";
import { KeyboardCaret } from "./keyboard-caret";
import { Margin } from "./margin";
import { PlanText } from "./plan-text";
import { createSurface, type Surface } from "./surface";
import { useThreadPicking } from "./use-thread-picking";

const ThreadSheet = onDemand(async () => (await import("./thread-sheet")).ThreadSheet);

export interface PlanDocumentProps {
  html: HtmlClaim;
  outline: RenderedPlan["outline"];
}

/** Contents, text and margin. The text is the server's HTML, which nothing here ever rewrites. */
export function PlanDocument({ html, outline }: PlanDocumentProps): ReactNode {
  const [surface, setSurface] = useState<Surface>();
  const attach = useCallback((root: HTMLElement) => {
    const created = createSurface(root);
    const stopEnhancing = enhancePlan(root);
    setSurface(created);
    return () => {
      stopEnhancing();
      created.destroy();
    };
  }, []);
  const live = (render: (surface: Surface) => ReactNode): ReactNode =>
    surface && <Live>{render(surface)}</Live>;

  return (
    <main className="mx-auto grid max-w-[90rem] grid-cols-[minmax(0,44rem)] justify-center px-4 lg:grid-cols-[minmax(0,44rem)_20rem] xl:grid-cols-[minmax(10rem,15rem)_minmax(0,44rem)_20rem] print:block">
      {/* The browser must hold the text still, not these, when skipped blocks get their real height. */}
      <div className="pr-4 [overflow-anchor:none] max-xl:hidden print:hidden">
        {live((ready) => (
          <OnlyAt width="80rem">
            <Contents outline={outline} surface={ready} />
          </OnlyAt>
        ))}
      </div>
      <div className="relative pt-6 pb-40 sm:px-10 sm:pt-10 print:p-0">
        <PlanText html={html} attach={attach} />
        {live((ready) => (
          <Overlays surface={ready} />
        ))}
      </div>
      <aside
        aria-label="Threads"
        className="pt-10 pb-40 pl-2 [overflow-anchor:none] max-lg:hidden print:hidden"
      >
        {live((ready) => (
          <OnlyAt width={MARGIN_WIDTH}>
            <EmptyMargin />
            <Margin surface={ready} />
          </OnlyAt>
        ))}
      </aside>
    </main>
  );
}

/** Tailwind's `lg`, from which there is room for a margin. */
const MARGIN_WIDTH = "64rem";

function OnlyAt({ width, children }: { width: string; children: ReactNode }): ReactNode {
  return useMedia(`(min-width: ${width})`) && children;
}

function Overlays({ surface }: { surface: Surface }): ReactNode {
  const hasMargin = useMedia(`(min-width: ${MARGIN_WIDTH})`);
  const { activeId, at } = useReview();
  const hasActive = useStore(activeId, Boolean);
  useHighlights(surface);
  useThreadPicking(surface);
  useReadyMark(true);
  usePreload(ThreadSheet);

  useEffect(() => {
    const hit = at && surface.map.toRange(at);
    if (!hit) return;
    surface.scrollTo(at);
    getSelection()?.setBaseAndExtent(
      hit.startContainer,
      hit.startOffset,
      hit.endContainer,
      hit.endOffset,
    );
  }, [surface, at]);

  return (
    <>
      <Annotating surface={surface} />
      <KeyboardCaret surface={surface} />
      <SelectionFlags surface={surface} />
      <PrintedThreads />
      {!hasMargin && hasActive && <ThreadSheet />}
    </>
  );
}
