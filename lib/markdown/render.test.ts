import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { LIMITS } from "@/lib/model/limits";
import { scraps } from "@/test/support/markdown";
import { renderComment } from "./comment";
import { renderPlan } from "./render";

/** The HTML without its chunks, and without the attributes that every link or label has. */
const html = (source) =>
  renderPlan(source)
    .html.replace(/^<div class="chunk"[^>]*>|<\/div>$/g, "")
    .replace(/ target="_blank" rel="noreferrer"| data-unmapped=""/g, "");

describe("renderPlan", () => {
  it.each([
    ["**한글(가)**는", "<p><strong>한글(가)</strong>는</p>"],
    ["**重要：**请看", "<p><strong>重要：</strong>请看</p>"],
    ["3. a\n   - b", '<ol start="3"><li>a<ul><li>b</li></ul></li></ol>'],
    ["~~a~~ ~b~ ~~~c~~~", "<p><del>a</del> ~b~ ~~~c~~~</p>"],
    ["|a|\n|-:|", '<table tabindex="0"><thead><tr><th align="right">a</th></tr></thead></table>'],
    [
      "> [!tip]\n> a",
      '<blockquote class="alert alert-tip"><p class="alert-title">Tip</p><p>a</p></blockquote>',
    ],
    ["> [!TIP] a", "<blockquote><p>[!TIP] a</p></blockquote>"],
    [
      "```js\nlet a\n```",
      '<pre><code class="language-js"><span class="hljs-keyword">let</span> a</code></pre>',
    ],
    ["```mermaid\na --> b\n```", '<pre><code class="language-mermaid">a --&gt; b</code></pre>'],
    ["a[^none]", "<p>a[^none]</p>"],
    [
      "(see http://a.b/c_(d)_e).",
      '<p>(see <a href="http://a.b/c_(d)_e">http://a.b/c_(d)_e</a>).</p>',
    ],
    ["见https://a.b/c。然后", '<p>见<a href="https://a.b/c">https://a.b/c</a>。然后</p>'],
    ["react@19.3.1 and plan.md", "<p>react@19.3.1 and plan.md</p>"],
  ])("renders %j", (source, expected) => {
    expect(html(source)).toBe(expected);
  });

  it("ticks tasks", () => {
    expect(html("- [x] a\n- [ ] b\n- [y] c").match(/<input[^>]*>/g)).toEqual([
      '<input type="checkbox" disabled="" aria-label="Done" checked="">',
      '<input type="checkbox" disabled="" aria-label="To do">',
    ]);
  });

  it("numbers footnotes by first mention, and shows each where it is defined", () => {
    const marks = html("a[^y] b[^X]\n\n[^x]: one\n[^y]: two\n\nend").match(
      /(href|id)="[^"]*"|end/g,
    );
    expect(marks.map((mark) => mark.replace(/="#?plan-footnote|"/g, ""))).toEqual([
      "href:1",
      "href:2",
      "id:2",
      "id:1",
      "end",
    ]);
  });

  it("gives the outline, with ids that the plan's own links reach", () => {
    const source = "## Set `up`!\n# 계획\n## Set up\n[back](#set-up-1)";
    expect(renderPlan(source)).toMatchObject({
      title: "계획",
      html: expect.stringContaining('href="#plan-set-up-1"'),
      outline: [
        { id: "plan-set-up", level: 2, text: "Set up!", start: 3 },
        { id: "plan-계획", level: 1 },
        { id: "plan-set-up-1", level: 2 },
      ],
    });
    expect(renderPlan("---\ntitle: Given\n---\n# Heading").title).toBe("Given");
    expect(renderPlan("text").title).toBeNull();
  });

  it("shows the same with a byte order mark and CRLF", () => {
    const source = readFileSync("test/fixtures/markdown/every-kind.md", "utf8");
    expect(
      html(`\uFEFF${source.replaceAll("\n", "\r\n")}`).replace(/<div class="chunk"[^>]*>/g, ""),
    ).toBe(html(source).replace(/<div class="chunk"[^>]*>/g, ""));
  });

  it.each([
    ["quotes", (depth) => `${">".repeat(depth)} deep`],
    ["lists", (depth) => `${"- ".repeat(depth)}deep`],
    ["marks", (depth) => `${"**".repeat(depth)}deep${"**".repeat(depth)}`],
  ])("takes %s up to the limit of depth, and refuses more", (_, nested) => {
    expect(html(nested(LIMITS.markdownDepth))).toContain("deep");
    for (const depth of [LIMITS.markdownDepth + 1, 20_000])
      expect(() => html(nested(depth))).toThrow(/nested more than 100 deep/);
  });
});

describe("HTML in a plan", () => {
  it.each([
    [
      "<details open>\n<summary>a</summary>\n\n*b*\n\n</details>",
      '<details open=""><summary>a</summary><p><em>b</em></p></details>',
    ],
    ["<details>\n\n- a\n  </details>\n\nb", "<details><ul><li>a</li></ul></details><p>b</p>"],
    ["H<sub>2</sub>O<br>", "<p>H<sub>2</sub>O<br>\n</p>"],
    ["<ul><li>a<li>b</ul>", "<ul><li>a</li><li>b</li></ul>"],
    ['a <span style="display:none" hidden class="x">b</span>', "<p>a <span>b</span></p>"],
    ['<div id="root">a</div>', '<div id="plan-root">a</div>'],
  ])("renders %j", (source, expected) => {
    expect(html(source)).toBe(expected);
  });

  it.each([
    "Array<string> and Box<B> and Vec<u8>",
    "use a <div>, a <p> or a <summary>",
    "a </b> b <!-- hidden -->",
    "<script>alert(1)</script>",
    "<iframe src=//a.b></iframe>",
    "a <img src=x onerror=alert(1)>",
    "<svg><style>p{}</style></svg>",
    "<table>loose</table>",
  ])("shows %j as text", (source) => {
    const text = source.replaceAll("<", "&lt;").replaceAll(">", "&gt;");
    expect(html(source).replace(/^<(p|pre|div)\b[^>]*>|<\/\w+>$/g, "")).toBe(text);
  });

  it.each([
    "[a](javascript:alert(1))",
    "[a](<  JaVaScRiPt:alert(1)>)",
    "[a](java&#115;cript:alert(1))",
    "[a][b]\n\n[b]: data:text/html,x",
    "<vbscript:a>",
    '<a href="&#106;avascript:alert(1)">a</a>',
    '<a href="java&#9;script:alert(1)">a</a>',
    '<a href="\u0001javascript:alert(1)">a</a>',
  ])("does not let %j run anything", (source) => {
    expect(html(source)).toContain("<a ");
    const href = /href="([^"]*)"/.exec(html(source))?.[1] ?? "";
    expect(new URL(href, "https://planroom.test").protocol).toBe("https:");
  });

  it("loads no image but one that the plan itself holds", () => {
    const source =
      "![a](https://me@far.example/a.png) <img src=//far.example/b> ![c](/api/c) ![d](data:image/png;base64,AA)";
    expect(html(source).match(/ src="[^"]*"|Load image[^<]*/g)).toEqual([
      "Load image from far.example",
      "Load image from far.example",
      ' src="data:image/png;base64,AA"',
    ]);
  });

  it("is always balanced, whatever the text", async () => {
    await fc.assert(
      fc.property(scraps, (source) => {
        const open = [];
        for (const [, slash, tag] of renderPlan(source).html.matchAll(/<(\/?)(\w*)/g)) {
          expect(tag).not.toMatch(/^(script|)$/);
          if (slash) expect(open.pop()).toBe(tag);
          else if (!["br", "hr", "input"].includes(tag)) open.push(tag);
        }
        expect(open).toEqual([]);
      }),
      { seed: 5, numRuns: 500 },
    );
  });
});

describe("renderComment", () => {
  it("keeps line breaks, and has no front matter or ids", () => {
    expect(renderComment("**a**\nb <script>")).toBe(
      "<p><strong>a</strong><br>\nb &lt;script&gt;</p>",
    );
    expect(renderComment("---\na: b\n---")).toBe("<hr><h2>a: b</h2>");
    expect(renderComment('<div id="a">b</div>')).toBe("<div>b</div>");
  });

  it("shows as written what nests too deep", () => {
    expect(renderComment(">".repeat(200))).toBe(`<pre class="literal">${"&gt;".repeat(200)}</pre>`);
  });
});
