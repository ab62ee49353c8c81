import { toChunks, type Chunk } from "./chunks";
import { extractFrontmatter } from "./frontmatter";
import { createHighlighter } from "./highlight";
import { element, toHtml, type Override } from "./html";
import { writeOffsetMap } from "./offset-map";
import { outlineOf, type OutlineEntry } from "./outline";
import { parsePlan } from "./parse/plan";
import { isRun, languageOf, runsOf, textOf, type Branch, type Run } from "./tree";

export type { OutlineEntry };

export interface RenderedPlan {
  /** Safe HTML, to go in an element of the class `plan`. */
  html: string;
  outline: OutlineEntry[];
  title: string | null;
}

/** Throws a `Problem` if the plan nests deeper than the limit. */
export function renderPlan(source: string): RenderedPlan {
  return renderBlocks(parsePlan(source), source);
}

export function renderBlocks(blocks: readonly Branch[], source: string): RenderedPlan {
  const headings = outlineOf(blocks);
  const highlight = createHighlighter();

  const override: Override = (branch) => {
    const id = headings.get(branch)?.id;
    if (id) {
      const attributes = { ...branch.attributes, id };
      return element({ ...branch, attributes }, toHtml(branch.children, override));
    }
    const language = branch.tag === "code" && branch.children.every(isRun) && languageOf(branch);
    const coloured = language && highlight(branch.children.map(textOf).join(""), language);
    return coloured ? element(branch, coloured) : undefined;
  };

  let html = "";
  let cursor = 0;
  for (const chunk of toChunks(blocks)) {
    const runs: Run[] = [];
    for (const block of chunk.blocks) runsOf(block, runs);
    html += chunkHtml(chunk, runs, cursor, override);
    cursor = runs.at(-1)?.end ?? cursor;
  }
  const outline = [...headings.values()];
  return { html, outline, title: titleOf(source, outline) };
}

/** Chunks tile the source: each starts where the visible text of the one before ended. */
function chunkHtml(chunk: Chunk, runs: Run[], start: number, override: Override): string {
  const attributes = {
    class: "chunk",
    "data-start": `${start}`,
    "data-end": `${runs.at(-1)?.end ?? start}`,
    "data-map": writeOffsetMap(runs, start),
    // Inline, since a browser may lay the page out once before the style sheets have arrived.
    style: `content-visibility:auto;--lines:${Math.round(chunk.lines)}`,
  };
  return element({ tag: "div", attributes }, toHtml(chunk.blocks, override));
}

function titleOf(source: string, outline: OutlineEntry[]): string | null {
  const given = extractFrontmatter(source).frontmatter?.title;
  const heading = outline.find(({ level }) => level === 1) ?? outline[0];
  return (typeof given === "string" && given) || (heading?.text ?? null);
}
