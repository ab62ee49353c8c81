/** Finds a plan's front matter, and where each of its values is. */
import { isMap, isScalar, isSeq, parseDocument, type ParsedNode, type Scalar } from "yaml";
import type { SourceRange } from "@/lib/model/placement";
import { joinRuns, type Run } from "../tree";
import { MappedText } from "./mapped-text";

/** Longer than any real front matter. It bounds the time spent in the YAML parser. */
const MAX_LENGTH = 64 * 1024;

const OPENING = /^\uFEFF?---[ \t]*(?:\r\n?|\n)/;
const CLOSING = /^(?:---|\.\.\.)[ \t]*(?:\r\n?|\n|(?![^]))/m;
const KEY = /^(?:"([^"\r\n]+)"|'([^'\r\n]+)'|([^\s#"'[{>|*`-][^:\r\n]{0,100})):(?=\s|$)/gm;
const ESCAPES: Partial<Record<Scalar.Type, RegExp>> = {
  QUOTE_DOUBLE: /\\(?:x\w{2}|u\w{4}|U\w{8}|\r?\n[ \t]*|[^])/g,
  QUOTE_SINGLE: /''/g,
};

export interface YamlValue extends SourceRange {
  text: string;
  runs: Run[];
}

/** Its range is the whole entry, up to the next one. */
export interface YamlEntry extends SourceRange {
  key: string;
  value: YamlValue | YamlValue[];
  /** It is more than a text or a list of texts, so it is given as written, less its indentation. */
  nested: boolean;
}

export interface YamlBlock {
  entries: YamlEntry[];
  /** Between the two rules. */
  inner: SourceRange;
  /** Where the Markdown starts. */
  end: number;
}

export function readYamlBlock(source: string): YamlBlock | null {
  const start = OPENING.exec(source)?.[0].length;
  const closing = start && CLOSING.exec(source.slice(start, start + MAX_LENGTH));
  if (!closing) return null;
  const yaml = source.slice(start, start + closing.index);
  const keys = [...yaml.matchAll(KEY)];
  // Two rules with prose between them are Markdown.
  if (!keys[0] || /^[ \t]*[^\s#]/m.test(yaml.slice(0, keys[0].index))) return null;

  const entries = keys.map((match, index): YamlEntry => {
    const end = start + (keys[index + 1]?.index ?? yaml.length);
    const from = start + match.index + match[0].length;
    const key = (match[1] ?? match[2] ?? match[3]!).trim();
    return { key, start: start + match.index, end, ...readValue(source, from, end) };
  });
  const end = start + yaml.length;
  return { entries, inner: { start, end }, end: end + closing[0].length };
}

/** Each entry is parsed alone, so that `title: Plan: phase 2` costs the others nothing. */
function readValue(
  source: string,
  from: number,
  to: number,
): Omit<YamlEntry, "key" | keyof SourceRange> {
  const written = source.slice(from, to);
  const { contents, errors } = parseDocument(`k:${written.replace(/\r(?!\n)/g, "\n")}`, {
    schema: "failsafe",
    prettyErrors: false,
    uniqueKeys: false,
  });
  const node =
    !errors.length && isMap(contents) && contents.items.length === 1 && contents.items[0]!.value;
  const scalar = (item: ParsedNode): YamlValue =>
    readScalar(source, from - 2, item as Scalar.Parsed);
  if (isScalar(node)) return { value: scalar(node), nested: false };
  if (isSeq(node) && node.items.every(isScalar))
    return { value: node.items.map(scalar), nested: false };

  const lead = /^[ \t]*(?:(\r\n?|\n)( *))?/.exec(written)!;
  const start = from + lead[0].length;
  const end = Math.max(start, from + written.trimEnd().length);
  const lineEnd = new RegExp(`(?:(?<! ) +)?(?:\\r\\n?|\\n) {0,${lead[2]?.length ?? 0}}`, "g");
  const runs = sourceText(source, start, end).decode(0, end - start, lineEnd, () => "\n");
  return { value: { text: joinRuns(runs), runs, start, end }, nested: lead[1] !== undefined };
}

function readScalar(source: string, base: number, scalar: Scalar.Parsed): YamlValue {
  const [start, end] = [base + scalar.range[0], base + scalar.range[1]];
  const content = sourceText(source, start, end);
  const escapes = ESCAPES[scalar.type!];
  const quote = content.text[0];
  const unescape = (escape: string): string => String(parseDocument(quote + escape + quote).toJS());
  const header = scalar.type!.startsWith("BLOCK") ? /.*/.exec(content.text)![0].length : 0;
  const runs = escapes
    ? content.decode(1, end - start - 1, escapes, unescape)
    : content.slice(header);
  return { text: scalar.source.trimEnd(), runs, start, end };
}

function sourceText(source: string, start: number, end: number): MappedText {
  return new MappedText([{ text: source.slice(start, end), start, end }]);
}
