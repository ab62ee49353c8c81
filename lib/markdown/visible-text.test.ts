import * as fc from "fast-check";
import MarkdownIt from "markdown-it";
import { describe, expect, it } from "vitest";
import { plans, scraps } from "@/test/support/markdown";
import { quoteOf, visibleText } from "./visible-text";

/** The source behind the first occurrence of `quote` in the visible text. */
function sourceOf(source, quote) {
  const { text, starts, ends } = visibleText(source);
  const at = text.indexOf(quote);
  return at < 0 ? null : source.slice(starts[at], ends[at + quote.length - 1]);
}

describe("visibleText", () => {
  it.each([
    ["a **b** *c* ~~d~~ `e` [f](u)", "a b c d e f"],
    ["a  b \n  c\\\nd  \ne", "a b c\nd\ne"],
    [
      "# a #\nb\n===\n- c\n  1. d\n\n> e\n> f\n\n---\n```\ng\n\n h\n```",
      "a\nb\nc\nd\ne f\ng\n\n h",
    ],
    ["|a|b|c|\n|-|-|-|\n|d||e|\n|f|", "a\tb\tc\nd\t\te\nf"],
    ["---\ntitle: A\ntags: [b, c]\n---\nd", "A\nb\nc\nd"],
    ["> [!TIP]\n> a\n\n- [x] b", "a\nb"],
    ["a[^n] ![b](u)\n\n[^n]: c", "a1 b\nc"],
    ["Array<string> <b>a</b> <!-- b -->", "Array<string> a <!-- b -->"],
    ["", ""],
  ])("of %j is %j", (source, text) => {
    expect(visibleText(source).text).toBe(text);
  });

  it.each([
    ["a &copy; b", "©", "&copy;"],
    ["a \\* b", "* b", "\\* b"],
    ["x ***a** b* y", "a b", "a** b"],
    ["`` `a` ``", "`a`", "`a`"],
    ["> - `a\n>   b` c", "a b", "a\n>   b"],
    ["`a b`  \n&lt; \nc", "a b\n<", "a b`  \n&lt;"],
    ["a\r\nb", "a b", "a\r\nb"],
    ["\uFEFF# a", "a", "a"],
    ["-\t\ta", "  a", "\ta"],
    [">\t\ta\n>\t\tb", "a\n  b", "a\n>\t\tb"],
    ["> |a|a \\| `b\\|`|\n> |-|-|", "a | b|", "a \\| `b\\|"],
    ["## # a ##", "# a", "# a"],
    ["<http://a.b/%20c> d", "http://a.b/%20c", "http://a.b/%20c"],
    ["mail a_b@c.de now", "a_b@c.de", "a_b@c.de"],
    ["![a *b*](u) c", "a b", "a *b"],
    ['<img src="u" alt="a &lt; b">', "a < b", "a &lt; b"],
    ['---\nk: "a\\u00e9 b"\n---\n', "é b", "\\u00e9 b"],
    ["---\nk: >\n  a\n  b\n---\n", "a b", "a\n  b"],
    ["a[^note]\n\n[^note]: b\n    c", "1\nb c", "[^note]\n\n[^note]: b\n    c"],
  ])("in %j traces %j to %j", (source, quote, expected) => {
    expect(sourceOf(source, quote)).toBe(expected);
  });

  const anyText = fc.oneof(
    plans,
    scraps,
    scraps,
    scraps.map((text) => `---\nk: ${text}\n---\n`),
  );

  it("traces every unit, in order, to the source that makes it", async () => {
    await fc.assert(
      fc.property(anyText, (source) => {
        const { text, starts, ends } = visibleText(source);
        for (let unit = 0; unit < text.length; unit++) {
          const [shown, written] = [text[unit], source.slice(starts[unit], ends[unit])];
          const repeats = starts[unit] === starts[unit - 1] && ends[unit] === ends[unit - 1];
          const right =
            shown === written ||
            (written === "" && "\n\t".includes(shown)) ||
            (/\s/.test(shown) && /^(\\?\s+|<br>)$/.test(written)) ||
            written === `\\${shown}` ||
            /^(&#?\w+;|\[\^1\]|''|\\\\\|)$/.test(written);
          if (!right || !(unit === 0 || repeats || starts[unit] >= ends[unit - 1]))
            expect.fail(
              `unit ${unit}, ${JSON.stringify(shown)}, is from ${JSON.stringify(written)}`,
            );
        }
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it("shows what the tokenizer alone would show", async () => {
    const md = new MarkdownIt();
    const marks = [
      "*",
      "**",
      "_",
      "`",
      "``",
      "\\",
      "[",
      "]",
      "](u)",
      "&copy;",
      "<a@b.c>",
      "~~a",
      "b~~",
    ];
    const parts = fc.constantFrom(
      ...marks,
      "a",
      "b ",
      " ",
      "  ",
      "\t",
      "\n",
      "\n> ",
      "\n- ",
      "\n# ",
    );
    const squeezed = (text) => text.replace(/\s/g, "");
    await fc.assert(
      fc.property(fc.array(parts, { maxLength: 30, size: "max" }), (list) => {
        const source = list.join("");
        fc.pre(!/~~~|\[ \]/.test(source));
        const html = md
          .render(source)
          .replace(/<[^>]*>|\s/g, "")
          .replaceAll("\\", "\\\\");
        expect(squeezed(visibleText(source).text)).toBe(md.utils.unescapeAll(html));
      }),
      { seed: 1, numRuns: 2000 },
    );
  });

  it("is the same with a byte order mark and any line end", async () => {
    await fc.assert(
      fc.property(plans, fc.constantFrom("\r\n", "\r"), (source, lineEnd) => {
        const saved = `\uFEFF${source.replace(/\r?\n/g, lineEnd)}`;
        expect(visibleText(saved).text).toBe(visibleText(source).text);
      }),
      { seed: 1, numRuns: 100 },
    );
  });
});

describe("quoteOf", () => {
  const source = "# One\n\n**two** &amp; three\n";
  const quote = (start, end) => quoteOf(visibleText(source), { start, end });

  it("leaves out marks, and separators at either end", () => {
    expect(quote(0, source.length)).toBe("One\ntwo & three");
    expect(quote(2, 9)).toBe("One");
    expect(quote(5, 12)).toBe("two");
    expect(quote(5, 9)).toBe("");
  });

  it("takes an entity that the range only touches", () => {
    expect(quote(16, 17)).toBe("&");
  });
});
