import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { plans, scraps } from "@/test/support/markdown";
import { applyEdits } from "./apply-edits";
import { parseMarkdownToBlocks } from "./blocks";
import { visibleText } from "./visible-text";

/** Each «range» of `marked` is edited: deleted, or replaced by its text, or followed by `+text`. */
function edit(marked, ...texts) {
  const edits = [];
  const source = marked.replace(/«([^»]*)»/g, (_, inside, at) => {
    const start = at - 2 * edits.length;
    const text = texts[edits.length];
    const type =
      text === undefined ? "DELETION" : text.startsWith("+") ? "INSERTION" : "REPLACEMENT";
    const range = { start, end: start + inside.length };
    edits.push({ id: `${edits.length}`, type, range, text: text?.replace(/^\+/, "") });
    return inside;
  });
  return applyEdits(source, edits).content;
}

describe("applyEdits", () => {
  it.each([
    ["one «two» three", [], "one three"],
    ["one «two» «three»", ["2", "+ four"], "one 2 three four"],
    ["a **b «c** d» e", [], "a **b** e"],
    ["a «b **c» d** e", [], "a **d** e"],
    ["a **«b»** c", [], "a c"],
    ["a **«b»** c", ["x"], "a **x** c"],
    ["a **«b** c» d", ["x"], "a x d"],
    ["call `«run»` now", ["+ twice"], "call `run` twice now"],
    ["call `«run»()` now", ["a`b"], "call ``a`b()`` now"],
    ["see [the «docs](http://a.b) and» more", [], "see [the](http://a.b) more"],
    ["see [«spec»]\n\n[spec]: /u", ["this"], "see [this][spec]\n\n[spec]: /u"],
    ["a &amp; «b» \\* c", ["`x`"], "a &amp; `x` \\* c"],
    ["«Step» - one", [], "\\- one"],
    ["**Note:**« »text", [], "<strong>Note:</strong>text"],
    ["a «b»\nc", [], "a\nc"],
    ["a\n«b»\nc", [], "a\nc"],
    ["> a «b\n> c» d", [], "> a d"],
    ["> «a»\r\n> b\r\n", ["x\ny"], "> x\r\n> y\r\n> b\r\n"],
    ["# «Title»", ["two\nlines"], "# two lines"],
    ["a «b» c\n\nd", ["\n```"], "a \n\\`\\`\\` c\n\nd"],
  ])("keeps marks whole in %j", (marked, texts, expected) => {
    expect(edit(marked, ...texts)).toBe(expected);
  });

  it.each([
    ["- a\n- «b»\n- c\n", [], "- a\n- c\n"],
    ["- «a»\n- b\n", [], "- b\n"],
    ["- a «b\n- c\n- d» e\n", [], "- a\n- e\n"],
    ["- [x] «a»\n- [ ] b\n", [], "- [ ] b\n"],
    ["text\n1. «a»\n2. b\n3. c\n", [], "text\n1. b\n2. c\n"],
    ["- «a»\n- c\n", ["+\n- b"], "- a\n- b\n- c\n"],
    ["one\n\n«two\n\n---\n\n## three»\n\nfour\n", [], "one\n\nfour\n"],
    ["[a]\n\n# «b»\n[a]: /u\n", [], "[a]\n\n[a]: /u\n"],
    ["<!-- a« b -->»\n\n# c\n", [], "<!-- a -->\n\n# c\n"],
    ["- «a»\n  - b\n  - c\n", [], "- - b\n  - c\n"],
    ["- «a»\n    - b\n    - c\n", [], "- &nbsp;\n    - b\n    - c\n"],
    ["- «a\n  - b»\n  - c\n", [], "- - c\n"],
    ["«x» - [a_b]\n\n[a_b]: /u\n", [], "\\- [a\\_b][a_b]\n\n[a_b]: /u\n"],
    ["one\n# «two»\nthree\n", [], "one\n\nthree\n"],
    ["[a] «b\n\n[a]: /u\n\nc»\n", [], "[a]\n\n[a]: /u\n\n\n"],
    ["> [!NOTE]\n> «a»\n\nb\n", [], "b\n"],
    ["|a|b|\n|-|-|\n|c «d|e» f|\n", [], "|a|b|\n|-|-|\n|c|f|\n"],
    ["|a|b|\n|-|-|\n|«c|d»|\n|e|f|\n", [], "|a|b|\n|-|-|\n|e|f|\n"],
    ["«a» | b\n--|--\nc | «d»\n", [undefined, "x|y\nz"], "|  | b\n--|--\nc | x\\|y<br>z\n"],
    ["- ```js\n  «a»\n  b\n  ```\n", ["```\n*x*"], "- ````js\n  ```\n  *x*\n  b\n  ````\n"],
    ["a «b\n\n```\nc»\nd\n```\n", [], "a\n\n```\n\nd\n```\n"],
    ["    «a»\n    b\n", ["x\ny"], "    x\n    y\n    b\n"],
    [
      "<details><summary>«a»</summary>b</details>\n",
      ["<x>"],
      "<details><summary>&lt;x&gt;</summary>b</details>\n",
    ],
    [
      "---\ntitle: «a»\ntags: [«b», c]\n---\nd\n",
      ["x: y"],
      '---\ntitle: "x: y"\ntags:\n  - c\n---\nd\n',
    ],
    ["---\nk:\n  a: «b»\n  c: d\n---\n", ["x\ny: z"], "---\nk:\n  a: x\n  y: z\n  c: d\n---\n"],
    ["---\ntitle: «a»\n---\nb\n", [], "b\n"],
  ])("keeps blocks whole in %j", (marked, texts, expected) => {
    expect(edit(marked, ...texts)).toBe(expected);
  });

  const at = (id, type, start, end, text = id) => ({ id, type, range: { start, end }, text });

  it("names the edits that overlap", () => {
    const edits = [
      at("a", "DELETION", 0, 7),
      at("b", "REPLACEMENT", 4, 9),
      at("c", "INSERTION", 0, 3),
    ];
    expect(applyEdits("one two three", edits)).toEqual({
      conflicts: [
        ["a", "c"],
        ["a", "b"],
      ],
    });
    expect(applyEdits("one", [at("a", "INSERTION", 0, 3), at("b", "INSERTION", 1, 3)])).toEqual({
      conflicts: [["a", "b"]],
    });
  });

  it("makes edits that only touch, and the same edit once", () => {
    const edits = [
      at("a", "INSERTION", 0, 1),
      at("b", "REPLACEMENT", 1, 2),
      at("c", "DELETION", 2, 3),
      at("d", "DELETION", 2, 3),
    ];
    expect(applyEdits("1234", edits)).toEqual({ content: "1ab4" });
  });

  it("refuses an edit of nothing that can be seen", () => {
    expect(() => edit("[a](«url»)")).toThrow(/no visible text/);
  });

  const NEW_TEXT = ["", "new", "two words", "a * b", "x | y", "[z", "5 < 6"];
  const picks = fc.array(
    fc.tuple(fc.nat(), fc.nat(60), fc.constantFrom(...NEW_TEXT), fc.boolean()),
    { maxLength: 4 },
  );

  /** Edits that do not overlap, and the text that they should leave. */
  function editsFor(source, chosen) {
    const { text, starts, ends } = visibleText(source);
    const edits = [];
    let [expected, cursor] = ["", 0];
    const unfit = (unit) => starts[unit] === ends[unit] || /[\ud800-\udfff]/.test(text[unit]);
    for (const [seed, length, added, inserts] of chosen.toSorted(
      (a, b) => (a[0] % text.length) - (b[0] % text.length),
    )) {
      const from = seed % text.length;
      const to = Math.min(text.length, from + 1 + length);
      if (!text || from < cursor || unfit(from) || unfit(to - 1)) continue;
      edits.push(
        at(`${from}`, inserts ? "INSERTION" : "REPLACEMENT", starts[from], ends[to - 1], added),
      );
      expected += text.slice(cursor, inserts ? to : from) + added;
      cursor = to;
    }
    return { edits, expected: expected + text.slice(cursor) };
  }

  it("changes what is seen by the edits and nothing else", async () => {
    const squeezed = (text) => text.replace(/\s/g, "");
    const kinds = (source) => new Set(parseMarkdownToBlocks(source).map((block) => block.type));
    await fc.assert(
      fc.property(plans, picks, (source, chosen) => {
        const { edits, expected } = editsFor(source, chosen);
        const { content } = applyEdits(source, edits);
        expect(squeezed(visibleText(content).text), JSON.stringify([edits, content])).toBe(
          squeezed(expected),
        );
        expect([...kinds(source), "paragraph"]).toEqual(
          expect.arrayContaining([...kinds(content)]),
        );
        if (!edits.length) expect(content).toBe(source);
      }),
      { seed: 3, numRuns: 500 },
    );
  });

  it("gives a result for any text", async () => {
    await fc.assert(
      fc.property(scraps, picks, (source, chosen) => {
        const result = applyEdits(source, editsFor(source, chosen).edits);
        expect(result.content?.includes("\0") ?? !result.conflicts.length).toBe(false);
      }),
      { seed: 3, numRuns: 500 },
    );
  });
});
