/** Texts for benchmarks: real documents from a path, and seeded prose in other scripts. */
import { readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { packagePath } from "@/lib/runtime/paths";

/** From a Markdown file, a folder of them, or a JSON Lines file of `{new}`. By default, our docs. */
export function readDocuments(path = packagePath("docs")): string[] {
  if (path.endsWith(".md")) return [readFileSync(path, "utf8")];
  if (!statSync(path).isDirectory()) {
    const lines = readFileSync(path, "utf8").trim().split("\n");
    return lines.map((line) => JSON.parse(line).new);
  }
  const names = readdirSync(path, { recursive: true, encoding: "utf8" }).sort();
  return names
    .filter((name) => name.endsWith(".md"))
    .map((name) => readFileSync(join(path, name), "utf8"));
}

/** The same sequence of numbers in [0, 1) for the same seed. */
export function seededRandom(seed: number): () => number {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

export function pick<T>(random: () => number, items: T[]): T {
  return items[Math.floor(random() * items.length)];
}

/** Early items come up far more often, as the common words of a language do. */
function pickSkewed<T>(random: () => number, items: T[]): T {
  return items[Math.floor((items.length + 1) ** random()) - 1];
}

function language(firstLetter: number, step: number, gap: string, stop: string) {
  const random = seededRandom(firstLetter);
  const letters = Array.from({ length: 1_200 }, (_, n) =>
    String.fromCharCode(firstLetter + n * step),
  );
  const words = Array.from({ length: 20_000 }, (_, n) =>
    Array.from({ length: 2 + (n % 2) }, () => pickSkewed(random, letters)).join(""),
  );
  const sentence = (random: () => number) =>
    Array.from({ length: 10 }, () => pickSkewed(random, words)).join(gap) + stop;
  return {
    /** Commonest first. */
    words,
    sentence,
    document: (random: () => number, paragraphs: number) =>
      Array.from({ length: paragraphs }, (_, n) =>
        n % 6 === 0
          ? `## ${n / 6 + 1}. ${pick(random, words)}`
          : `**${pick(random, words)}(${n})**${sentence(random)} ${sentence(random)}`,
      ).join("\n\n"),
  };
}

export const KOREAN = language(0xac00, 9, " ", ".");
export const CHINESE = language(0x4e00, 7, "", "。");
