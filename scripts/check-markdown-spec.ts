/**
 * Renders the examples of the CommonMark and GFM specifications and compares them with the
 * specifications' HTML. Usage: npx tsx scripts/check-markdown-spec.ts <folder> [--show]
 * The folder holds JSON files, each a list of {section, markdown, html}.
 */
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { toHtml } from "@/lib/markdown/html";
import { parsePlan } from "@/lib/markdown/parse/plan";
import { unescapeAll } from "@/lib/markdown/parse/tokenizer";
import { isRun, textOf, type Branch } from "@/lib/markdown/tree";
import { visibleText } from "@/lib/markdown/visible-text";

interface Example {
  section: string;
  markdown: string;
  html: string;
}

const { positionals, values } = parseArgs({
  allowPositionals: true,
  options: { show: { type: "boolean" } },
});
const [folder] = positionals;
if (!folder) throw new Error("Give the folder that holds the examples.");

/** Puts back what Planroom presents in its own way, with the same meaning. */
function asSpecified(branch: Branch): string | undefined {
  const { class: name, title, "data-src": source } = branch.attributes ?? {};
  if (branch.tag === "br") return "<br>";
  if (name !== "image") return undefined;
  const attributes = { src: source ?? "", alt: textOf(branch), ...(title && { title }) };
  return toHtml([{ ...branch, tag: "img", attributes, children: [] }]);
}

const BLOCK =
  /\s*(<\/?(?:blockquote|div|h\d|hr|li|ol|p|pre|t(?:able|body|d|h|head|r)|ul|br)\b[^>]*>)\s*/g;
const PRESENTATION = /^(?:target|rel|tabindex|aria-label|data-unmapped)=|^class="task"/;

/** Evens out white space, quoting and attribute order, none of which a browser shows. */
function normalize(html: string): string {
  const tidyTag = (_: string, name: string, rest: string): string => {
    const attributes = (rest.match(/[\w-]+="[^"]*"/g) ?? []).filter((a) => !PRESENTATION.test(a));
    return `<${[name.toLowerCase(), ...attributes.sort()].join(" ")}>`;
  };
  return html
    .replace(/<(\/?[a-z][a-z\d]*)((?:\s+[\w-]+="[^"]*")*)\s*\/?>/gi, tidyTag)
    .replaceAll('href="#plan-', 'href="#')
    .replace(/(<input[^>]*>) /g, "$1")
    .replaceAll("&gt;", ">")
    .replaceAll("&quot;", '"')
    .split(/(<pre>.*?<\/pre>)/s)
    .map((part, index) =>
      index % 2
        ? part
        : part
            .replace(/[ \t\n]+/g, " ")
            .replace(BLOCK, "$1")
            .trim(),
    )
    .join("");
}

/** Every letter and digit that the specification shows is still shown, in order. */
function losesNoText({ markdown, html }: Example): boolean {
  const expected = unescapeAll(html.replace(/<[^>]*>?/g, "")).match(/[\p{L}\p{N}]/gu) ?? [];
  const shown = visibleText(markdown).text;
  let at = 0;
  return expected.every((letter) => (at = shown.indexOf(letter, at) + 1) > 0);
}

function some(blocks: readonly Branch[], test: (branch: Branch) => boolean): boolean {
  const branches = (branch: Branch): Branch[] =>
    branch.children.filter((c) => !isRun(c)) as Branch[];
  return blocks.some((branch) => test(branch) || some(branches(branch), test));
}

/** The deliberate differences of docs/markdown.md. */
function explain(example: Example, blocks: readonly Branch[]): string | undefined {
  if (!losesNoText(example)) return undefined;
  if (some(blocks, ({ tag, attributes }) => tag === "a" && attributes?.href === undefined))
    return "Links with other schemes lead nowhere";
  // The specification passes HTML through, so a tag of the Markdown is found in its output.
  const tags = example.markdown.match(/<[!?/]?[a-z[-]+|<[!?]/gi) ?? [];
  if (tags.some((tag) => example.html.includes(tag))) return "HTML is filtered";
  if (some(blocks, ({ tag, inner }) => tag === "a" && !inner)) return "Bare addresses are links";
}

const counts = new Map<string, number>();
for (const file of readdirSync(folder).filter((name) => name.endsWith(".json"))) {
  const examples = JSON.parse(readFileSync(join(folder, file), "utf8")) as Example[];
  examples.forEach((example, index) => {
    const blocks = parsePlan(example.markdown);
    const actual = normalize(toHtml(blocks, asSpecified));
    // The line end that closes a code block is not shown.
    const expected = normalize(example.html.replaceAll("\n</code></pre>", "</code></pre>"));
    const result = actual === expected ? "Same" : (explain(example, blocks) ?? "FAILED");
    counts.set(result, (counts.get(result) ?? 0) + 1);
    if (result === "FAILED" || (values.show && result !== "Same")) {
      console.log(`${file} ${index + 1} (${example.section}): ${result}`);
      for (const text of [example.markdown, expected, actual])
        console.log(` ${JSON.stringify(text)}`);
    }
  });
}
console.log("| Result | Examples |\n| --- | --- |");
for (const [result, count] of counts) console.log(`| ${result} | ${count} |`);
process.exitCode = counts.has("FAILED") ? 1 : 0;
