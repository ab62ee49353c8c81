/** Large pairs of versions: the usual kind, and those that make aligners quadratic. */
import { CHINESE, pick, seededRandom } from "../support/corpus";

const random = seededRandom(3);
const letter = () => pick(random, [..."abcdefghiklmnoprstuw"]);
const WORDS = Array.from({ length: 4_000 }, (_, n) =>
  Array.from({ length: 2 + (n % 7) }, letter).join(""),
);
const word = () => WORDS[Math.floor(WORDS.length ** random())];
const sentence = () => `${Array.from({ length: 8 }, word).join(" ")}.`;
const planLine = (_, n) => (n % 20 === 0 ? `\n## ${word()} ${word()}\n` : `- ${sentence()}`);

/** Of the lines, a tenth get a new word, and a twentieth each are dropped or get a new neighbour. */
const edit = (write) => (lines) =>
  lines.flatMap((line) => {
    const chance = random();
    if (chance < 0.05) return [];
    if (chance < 0.1) return [line, write()];
    return chance < 0.2 ? line.replace(/(?<=.{12})\p{L}+/u, (run) => word() + run.slice(8)) : line;
  });
const shuffle = (lines) =>
  lines
    .map((line) => [random(), line])
    .sort((a, b) => a[0] - b[0])
    .map(([, line]) => line);

const shape =
  (write, change, lineEnd = "\n") =>
  (count) => {
    const lines = Array.from({ length: count }, write);
    let at = 0;
    const ranges = lines.flatMap((line, n) => {
      const start = (at += line.length + 1) - line.length - 1;
      return n % 5 === 1 ? { start: start + 2, end: start + line.length } : [];
    });
    return { before: lines.join(lineEnd), after: change(lines).join(lineEnd), ranges };
  };

const chinese = () => `- ${CHINESE.sentence(random)}`;
const twoWords = () =>
  `- ${Array.from({ length: 8 }, () => pick(random, ["up", "down"])).join(" ")}`;

export const SHAPES = {
  "A fifth of the lines edited": shape(planLine, edit(sentence)),
  "The same in Chinese": shape(chinese, edit(chinese)),
  "Every line moved": shape(planLine, shuffle),
  "Nothing in common": shape(planLine, (lines) => lines.map(planLine)),
  "Every line the same": shape(() => "- Run the full test suite.", edit(sentence)),
  "Only two words": shape(twoWords, (lines) => lines.map(twoWords)),
  "One endless sentence": shape(() => sentence().slice(0, -1), edit(word), " "),
};
