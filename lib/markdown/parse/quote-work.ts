import type { MarkdownIt } from "markdown-it";
import { LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";

/**
 * A quote reads ahead over lines that have no `>`, since they may continue its paragraph. So do
 * the quotes inside it and after it, which can take quadratic time and memory. A line with its `>`
 * pays for being read with that character, so only a text built for the purpose runs out.
 */
export function limitQuoteWork(md: MarkdownIt): void {
  const tokenize = md.block.tokenize.bind(md.block);
  md.block.tokenize = (state, from, to) => {
    if (state.tokens.at(-1)?.type === "blockquote_open") {
      const linesRead = (state.env.quoteLines = Number(state.env.quoteLines ?? 0) + to - from);
      if (linesRead > state.src.length + LIMITS.lazyQuoteLines)
        throw new Problem(
          "too-large",
          `The quote at line ${from + 1} runs on over too many lines that have no ">". End it with a blank line.`,
        );
    }
    tokenize(state, from, to);
  };
}
