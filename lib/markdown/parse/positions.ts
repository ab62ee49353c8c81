/** markdown-it gives blocks their lines and nothing more. This tells where each token starts. */
import MarkdownIt, { type MarkdownIt as Parser, type StateInline, type Token } from "markdown-it";

/** For a block, the column in its first line. For an inline token, the offset in its block's text. */
export type PlacedToken = Token & { start: number };

export function recordPositions(md: Parser): void {
  recordColumns(md);
  recordOffsets(md);
}

function recordColumns(md: Parser): void {
  // Nothing is read from a closing token, so one serves for all, at two fifths less memory.
  const CLOSING = new MarkdownIt.Token("close", "", -1);

  class State extends md.block.State {
    /** A quote moves `bMarks` past its own marks. */
    private readonly lineStarts = this.bMarks.slice();
    ruleColumn = 0;

    column(line: number): number {
      return this.bMarks[line]! + this.tShift[line]! - this.lineStarts[line]!;
    }

    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      if (nesting < 0) {
        this.level--;
        this.tokens.push(CLOSING);
        return CLOSING;
      }
      // A row is told its line only after it is pushed.
      const previous = this.tokens.at(-1) as PlacedToken | undefined;
      if (previous?.type === "tr_open") previous.start = this.column(previous.map![0]);

      const token = super.push(type, tag, nesting) as PlacedToken;
      token.start = type === "list_item_open" ? this.column(this.line) : this.ruleColumn;
      return token;
    }
  }
  md.block.State = State;
  md.block.ruler.before("table", "position", (state, line) => {
    (state as State).ruleColumn = (state as State).column(line);
    return false;
  });
}

function recordOffsets(md: Parser): void {
  class State extends md.inline.State {
    ruleStart = 0;
    pendingStart = 0;

    override pushPending(): Token {
      const token = super.pushPending() as PlacedToken;
      token.start = this.pendingStart;
      return token;
    }

    override push(type: string, tag: string, nesting: Token["nesting"]): Token {
      // A line break starts at the spaces before it, which its rule has taken off the pending text.
      const textEnd = this.pendingStart + this.pending.length;
      const token = super.push(type, tag, nesting) as PlacedToken;
      const previous = this.tokens.at(-2) as PlacedToken | undefined;
      token.start = tag === "br" ? textEnd : type === "link_close" ? this.pos : this.ruleStart;
      // One rule can push several tokens: each star of a run, or the parts of `<url>`.
      if (previous?.type === "text")
        token.start = Math.max(token.start, previous.start + previous.content.length);
      else if (previous?.markup === "autolink" && previous.nesting === 1) token.start++;
      return token;
    }
  }
  md.inline.State = State;
  md.inline.ruler.before("text", "position", (state: StateInline, silent) => {
    if (silent) return false;
    (state as State).ruleStart = state.pos;
    if (!state.pending) (state as State).pendingStart = state.pos;
    return false;
  });
  // Joining neighbours would lose their starts.
  md.inline.ruler2.disable("fragments_join");
}
