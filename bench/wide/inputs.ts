/** What is reviewed: a text, its revision and notes on it, at any multiple of the usual size. */
import { readdirSync, readFileSync } from "node:fs";
import { createTwoFilesPatch } from "diff";
import { visibleText } from "@/lib/markdown/visible-text";
import { parsePatch } from "@/lib/patch/parse";
import { packagePath } from "@/lib/runtime/paths";
import { KOREAN, pick, readDocuments, seededRandom } from "../support/corpus";

const USUAL = { planLength: 40_000, diffLength: 120_000, notes: 200 };

export interface Input {
  kind: "plan" | "code";
  content: string;
  revised: string;
  /** Placed exactly. */
  notes: object[];
  /** For a plan, the same notes to be placed by their quotes. */
  quoted: object[];
  /** Occurs near the end. */
  word: string;
}

type Piece = (n: number, random: () => number) => string;

/** Joins pieces until the text is `length` long. */
export function textOf(piece: Piece, length: number, seed = 1): string {
  const random = seededRandom(seed);
  let text = "";
  for (let n = 0; text.length < length; n++) text += piece(n, random);
  return text;
}

/** Line by line, starting again if they run out. */
export function documentPiece(documents: string[]): Piece {
  const lines = documents.join("\n\n").split("\n");
  return (n) => `${lines[n % lines.length]}\n`;
}

/** Of two diffs of one change, the files that fit. Some must differ, or there is no second version. */
function realDiff(paths: string[], scale: number): Input {
  const [first, second] = paths.map((path) =>
    readFileSync(path, "utf8").split(/^(?=diff --git )/m),
  );
  const unchanged = new Set(second);
  let room = USUAL.diffLength * scale;
  const chosen = first
    .toSorted((a, b) => Number(unchanged.has(a)) - Number(unchanged.has(b)))
    .filter(({ length }) => length <= room && (room -= length) >= 0);
  const headerOf = (file: string) => file.slice(0, file.indexOf("\n"));
  const headers = new Set(chosen.map(headerOf));
  return diff(
    chosen.join(""),
    second.filter((file) => headers.has(headerOf(file))).join(""),
    scale,
  );
}

export function realInput(path: string): (scale: number) => Input {
  if (path.endsWith(".diff")) return (scale) => realDiff(path.split(","), scale);
  return (scale) => plan(documentPiece(readDocuments(path)), scale);
}

export function generatedInputs(): Record<string, (scale: number) => Input> {
  const documents = readDocuments();
  const words = documents.join(" ").match(/\b[a-z]{3,}\b/g);
  const phrase = (random, length) => Array.from({ length }, () => pick(random, words)).join(" ");
  const pieces: Record<string, Piece> = {
    "Design documents": documentPiece(documents),
    "One huge table": (n, random) =>
      n === 0
        ? "| Step | Owner | What | Code | Risk |\n| --- | --- | --- | --- | --- |\n"
        : `| ${n} | ${phrase(random, 1)} | ${phrase(random, 8)} | \`step_${n}\` | **${phrase(random, 2)}** |\n`,
    "Deep lists": (n, random) => `${"  ".repeat(n % 15)}- [ ] ${phrase(random, 6)} *${n}*\n`,
    Korean: (_, random) => `${KOREAN.document(random, 12)}\n\n`,
  };
  const plans = Object.entries(pieces).map(([name, piece]) => [
    name,
    (scale) => plan(piece, scale),
  ]);
  const diffOf = (share, scale) => textOf(diffPiece(share), USUAL.diffLength * scale);
  const Diff = (scale) => diff(diffOf(0.2, scale), diffOf(0.25, scale), scale);
  const added = (text: string) =>
    `--- /dev/null\n+++ b/table.md\n@@ -0,0 +1,${text.split("\n").length - 1} @@\n${text.replace(/^(?=.)/gm, "+")}`;
  function oneFile(scale) {
    const { content, revised } = plan(pieces["One huge table"], 3 * scale);
    return diff(added(content), added(revised), scale);
  }
  return { ...Object.fromEntries(plans), Diff, "One huge file": oneFile };
}

export function plan(piece: Piece, scale: number): Input {
  const content = textOf(piece, USUAL.planLength * scale);
  const random = seededRandom(2);
  const revised = content.replace(/\p{L}+ \p{L}+/gu, (pair) =>
    random() < 0.02 ? "now reworded" : pair,
  );

  const { text, starts, ends } = visibleText(content);
  const phrases = [...text.matchAll(/\p{L}+( \p{L}+){3}/gu)];
  const count = USUAL.notes * scale;
  const notes = Array.from({ length: count }, (_, n) => {
    const { index, 0: originalText } = phrases[Math.floor((n * phrases.length) / count)];
    const anchor = { start: starts[index], end: ends[index + originalText.length - 1] };
    return { type: n % 4 ? "COMMENT" : "REPLACEMENT", text: `Note ${n}`, originalText, anchor };
  });
  const quoted = notes.map(({ anchor, ...note }) => note);
  return { kind: "plan", content, revised, notes, quoted, word: notes.at(-1).originalText };
}

/** One file's diff: this project's own source, with a `share` of its lines changed. */
export function diffPiece(share = 0.2): Piece {
  const sources = readdirSync(packagePath("components"), { recursive: true, encoding: "utf8" })
    .filter((name) => /\.tsx?$/.test(name))
    .sort()
    .map((name) => [name, readFileSync(packagePath("components", name), "utf8")]);
  return (n) => {
    const random = seededRandom(n);
    const [name, before] = sources[n % sources.length];
    const change = (line, at) => (random() < share ? line.replace(/\w+/, `$&_${n}_${at}`) : line);
    const after = `// Part ${n}\n${before.split("\n").map(change).join("\n")}`;
    const [a, b] = ["a", "b"].map((side) => `${side}/part-${n}/${name}`);
    const patch = createTwoFilesPatch(a, b, before, after, undefined, undefined, { context: 3 });
    return `diff --git ${a} ${b}\n${patch.slice(patch.indexOf("--- "))}`;
  };
}

function diff(content: string, revised: string, scale: number): Input {
  const files = parsePatch(content).files.filter(({ hunks }) => hunks[0]?.newLines);
  const random = seededRandom(3);
  const notes = Array.from({ length: USUAL.notes * scale }, (_, n) => {
    const { path, hunks } = pick(random, files);
    const { newStart, newLines } = pick(random, hunks);
    const lineStart = newStart + Math.floor(random() * newLines);
    return { type: "comment", text: `Note ${n}`, filePath: path, side: "new", lineStart };
  });
  return { kind: "code", content, revised, notes, quoted: notes, word: files.at(-1).path };
}
