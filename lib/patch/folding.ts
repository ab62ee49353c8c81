import type { Hunk, PatchFile } from "./types";

/** Why a file starts collapsed. */
export const FOLDS = ["generated", "large", "long-lines"] as const;
export type Fold = (typeof FOLDS)[number];

const LARGE_LINES = 2_000;
/** A longer line is shown cut: laying out megabytes of one line would stall the page. */
export const SHOWN_LINE_LENGTH = 5_000;

const GENERATED_PATH =
  /(?:^|\/)(?:(?:node_modules|__generated__|__snapshots__)\/|(?:package-lock\.json|npm-shrinkwrap\.json|pnpm-lock\.yaml|go\.sum)$)|\.(?:lock|snap|min\.(?:js|css)|(?:js|css)\.map|pb\.(?:go|cc|h)|generated\.\w+)$|_pb2\.pyi?$/;
const GENERATED_MARK = /@generated\b|\bgenerated\b.{0,200}\bdo not (?:edit|modify)\b/i;

export function foldOf({ path, hunks }: PatchFile): Fold | undefined {
  const [first] = hunks;
  if (!first) return undefined;
  if (hunks.some(({ lines }) => lines.some(isTooLong))) return "long-lines";
  const top = first.newStart === 1 ? first.lines.slice(0, 5) : [];
  if (GENERATED_PATH.test(path) || top.some((line) => GENERATED_MARK.test(line)))
    return "generated";
  return hunks.reduce((sum, { lines }) => sum + lines.length, 0) > LARGE_LINES
    ? "large"
    : undefined;
}

function isTooLong(line: string): boolean {
  return line.length > SHOWN_LINE_LENGTH;
}

export function clipLongLines(hunk: Hunk): Hunk {
  const clip = (line: string): string => {
    const rest = (line.length - SHOWN_LINE_LENGTH).toLocaleString("en");
    return `${line.slice(0, SHOWN_LINE_LENGTH).toWellFormed()}… (${rest} more characters)`;
  };
  return { ...hunk, lines: hunk.lines.map((line) => (isTooLong(line) ? clip(line) : line)) };
}
