import type { CodeViewOptions } from "@pierre/diffs";
import type { WorkerInitializationRenderOptions, WorkerPoolOptions } from "@pierre/diffs/worker";
import { HEADER_HEIGHT } from "./file-header";

/** Highlighting runs in workers and in plain JavaScript, which a strict security policy allows. */
export const POOL: WorkerPoolOptions = {
  workerFactory: () => new Worker(new URL("./highlight-worker.ts", import.meta.url)),
  poolSize: 1,
};

export const HIGHLIGHTING: WorkerInitializationRenderOptions = {
  theme: { light: "github-light-high-contrast", dark: "github-dark-high-contrast" },
  preferredHighlighter: "shiki-js",
  preferredDiffLib: "jsdiff",
  lineDiffType: "word-alt",
};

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
  theme: HIGHLIGHTING.theme,
  unsafeCSS: CSS,
  overflow: "wrap",
  // Plus and minus signs, so that colour is not the only signal.
  diffIndicators: "classic",
  hunkSeparators: "line-info-basic",
  stickyHeaders: true,
  lineHoverHighlight: "number",
  itemMetrics: { diffHeaderHeight: HEADER_HEIGHT },
  // The dock floats over the end of the list.
  layout: { paddingTop: 0, paddingBottom: 96, gap: 0 },
  parseDiffOptions: { preferredDiffLib: "jsdiff" },
  searchOptions: { disableShortcuts: true },
} satisfies CodeViewOptions<unknown, undefined>;
