import MarkdownIt, { type Env, type StateInline } from "markdown-it";
import cjkFriendly from "markdown-it-cjk-friendly";
import { LIMITS } from "@/lib/model/limits";
import { bareLinks } from "./bare-links";
import { footnotes } from "./footnotes";
import { recordPositions, type PlacedToken } from "./positions";
import { limitQuoteWork } from "./quote-work";

// markdown-it drops whatever lies deeper than `maxNesting`, and counts a list as two levels.
// This much lets the tree builder see the excess, and refuse it.
const md = new MarkdownIt({ html: true, maxNesting: 2 * LIMITS.markdownDepth + 4 })
  .use(cjkFriendly)
  .use(bareLinks)
  .use(footnotes)
  .use(recordPositions)
  .use(limitQuoteWork);

// Every link is parsed as one; `links.ts` decides which may be followed.
md.validateLink = () => true;
// An autolink is shown as written, so that it matches its source unit for unit.
md.normalizeLinkText = (text) => text;
md.inline.ruler.before("strikethrough", "tildes", longTildeRun);

/** In GFM, three tildes or more strike nothing out. */
function longTildeRun(state: StateInline, silent: boolean): boolean {
  if (silent || !state.src.startsWith("~~~", state.pos)) return false;
  while (state.src[state.pos] === "~") state.pending += state.src[state.pos++];
  return true;
}

export const { escapeHtml, unescapeAll } = md.utils;

export function normalizeLink(url: string): string {
  return md.normalizeLink(url);
}

export function tokenizeBlocks(markdown: string, env: Env): PlacedToken[] {
  const tokens: PlacedToken[] = [];
  md.block.parse(markdown.replace(/\r\n?/g, "\n"), md, env, tokens);
  // Without a budget, one long definition used many times would multiply the output.
  env.referenceBudget = 100_000 + 4 * markdown.length;
  return tokens;
}

export function tokenizeInline(text: string, env: Env): PlacedToken[] {
  const tokens: PlacedToken[] = [];
  md.inline.parse(text, md, env, tokens);
  return tokens;
}
