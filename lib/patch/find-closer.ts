import { isLandmark, type Line, walk } from "./line";
import { isCloser } from "./line-likeness";

/**
 * A `}` follows its block: it is the line that ends the block where that block now is.
 * `inBase` is the line with its number in the file that both diffs start from.
 */
export function findCloser(
  closer: Line,
  find: (line: Line) => Line | undefined,
  inBase: Line | undefined,
): Line | undefined {
  const { body, opener } = blockOf(closer);
  const movedOpener = opener && opener.weight > 0 ? find(opener) : opener?.twin;
  if (opener && movedOpener) {
    return endBelow(movedOpener, closer.indent + movedOpener.indent - opener.indent, closer);
  }

  // The first line is rewritten or out of view, so the body must vouch for the block.
  const witness = body.find((line) => isLandmark(line) && line.twin!.indent === line.indent);
  const end = witness && endBelow(witness.twin!, closer.indent, closer);
  if (end) return opener && blockOf(end).opener?.twin ? undefined : end;
  if (opener) return undefined;

  // The block starts above the hunk. So must that of any line that could be the same.
  return [closer.twin, inBase, closer.below?.twin?.above].find(
    (line) => line?.key === closer.key && !blockOf(line).opener,
  );
}

/** The lines of the block that a closer ends, upwards; its opening line too, if that is shown. */
function blockOf(closer: Line): { body: Line[]; opener?: Line } {
  const body: Line[] = [];
  for (const line of walk(closer, "above")) {
    if (line.indent <= closer.indent && !continuesOpener(line)) return { body, opener: line };
    body.push(line);
  }
  return { body };
}

function endBelow(start: Line, indent: number, closer: Line): Line | undefined {
  for (const line of walk(start, "below")) {
    if (line.indent > indent || continuesOpener(line)) continue;
    return isCloser(line.key) && line.key[0] === closer.key[0] ? line : undefined;
  }
  return undefined;
}

/** A `{` on a line of its own, or the `): Result {` under a long signature. */
function continuesOpener({ key }: Line): boolean {
  return key === "{" || (key.startsWith(")") && !isCloser(key));
}
