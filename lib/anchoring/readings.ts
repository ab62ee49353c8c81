/**
 * The plan as Plannotator's releases have shown it, which is what a quote in a link was cut from.
 * Plannotator reads Markdown line by line and leaves much of it literal. What it does not show is
 * blanked here, so offsets stay those of the source.
 */

const FRONT_MATTER = /^\s*---\r?\n[^]*?\n---/;
const FRONT_MATTER_KEY = /^[ \t]*[^\s:-][^:\n]{0,200}:/gm;
const FENCE = /^\s*```/;
const NUMBER = /^\s*\d+\.\s/;
const ITEM_MARKER = /^\s*(?:[*-]|\d+\.)\s(?:\[[ xX]\])?/;
const TABLE_RULE = /^[\s|:-]+$/;
/** A link's target, unless it is within bold, italics or code, where nothing is interpreted. */
const INLINE =
  /\*\*.{1,500}?\*\*|\*[^*]{1,500}\*|`[^`]{1,500}`|\[[^[\]]{1,500}\](\([^)]{1,2000}\))/g;

const blank = (text: string): string => " ".repeat(text.length);

function blankOutsideCode(source: string, blankLine: (line: string) => string): string {
  let inCode = false;
  const lines = source.split("\n").map((line) => {
    if (!FENCE.test(line)) return inCode ? line : blankLine(line);
    inCode = !inCode;
    return blank(line);
  });
  return lines.join("\n");
}

function blankTarget(match: string, target: string | undefined): string {
  return target ? match.slice(0, -target.length) + blank(target) : match;
}

/** Links, check boxes and tables are rendered, and front matter is a card of its values. */
export function laterReading(source: string): string {
  const values = source.replace(FRONT_MATTER, (card) => card.replace(FRONT_MATTER_KEY, blank));
  return blankOutsideCode(values, (line) =>
    TABLE_RULE.test(line)
      ? blank(line)
      : line.replace(ITEM_MARKER, blank).replace(INLINE, blankTarget),
  );
}

/** Only blocks are rendered: everything within a line is literal. */
export function earliestReading(source: string): string {
  return blankOutsideCode(source, (line) => line.replace(NUMBER, blank));
}
