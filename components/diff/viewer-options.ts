import type { CodeViewOptions } from "@pierre/diffs";
import { getOrCreateWorkerPoolSingleton, type WorkerPoolManager } from "@pierre/diffs/worker";
import { HEADER_HEIGHT } from "./file-header";

const THEME = { light: "github-light-high-contrast", dark: "github-dark-high-contrast" };

/** Highlighting runs in a worker and in plain JavaScript, which a strict security policy allows. */
export function startHighlighter(): WorkerPoolManager {
  return getOrCreateWorkerPoolSingleton({
    poolOptions: {
      workerFactory: () => new Worker(new URL("./highlight-worker.ts", import.meta.url)),
      poolSize: 1,
    },
    highlighterOptions: {
      theme: THEME,
      preferredHighlighter: "shiki-js",
      preferredDiffLib: "jsdiff",
      lineDiffType: "word-alt",
    },
  });
}

/** Each file is a shadow root, which the page's style sheet does not reach. Its variables do. */
const CSS = `
  :host {
    --diffs-bg: var(--color-canvas);
    --diffs-font-family: var(--font-mono);
    --diffs-header-font-family: var(--font-sans);
    --diffs-font-size: 12.5px;
    --diffs-fg-number-override: var(--color-muted);
    --diffs-addition-color-override: light-dark(#1fc25a, #2a9a52);
    --diffs-deletion-color-override: light-dark(#ff4d4d, #d9484a);
    --diffs-fg-number-addition-override: var(--color-success);
    --diffs-fg-number-deletion-override: var(--color-danger);
    --diffs-modified-color-override: var(--color-accent);
    --diffs-bg-separator-override: var(--color-sunken);
    background: var(--color-canvas);
  }
  [data-selected-line] {
    --mix-selection-light: 88%;
    --mix-selection-dark: 86%;
    --diffs-selection-number-fg: var(--color-ink);
  }
  [data-line-annotation], [data-gutter-buffer="annotation"] {
    background: var(--diffs-bg-context);
  }
`;

export const APPEARANCE = {
  theme: THEME,
  unsafeCSS: CSS,
  overflow: "wrap",
  // Plus and minus signs, so that colour is not the only signal.
  diffIndicators: "classic",
  hunkSeparators: "line-info-basic",
  stickyHeaders: true,
  lineHoverHighlight: "number",
  // Drawing lines in batches, not one by one, spares most frames of a scroll any layout.
  itemMetrics: { hunkLineCount: 16, diffHeaderHeight: HEADER_HEIGHT },
  // The dock floats over the end of the list.
  layout: { paddingTop: 0, paddingBottom: 96, gap: 0 },
  parseDiffOptions: { preferredDiffLib: "jsdiff" },
  searchOptions: { disableShortcuts: true },
} satisfies CodeViewOptions<unknown, undefined>;
