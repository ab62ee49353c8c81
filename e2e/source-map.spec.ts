import { expect, test } from "@playwright/test";
import * as fc from "fast-check";
import { renderComparison } from "@/lib/markdown/compare";
import { renderPlan } from "@/lib/markdown/render";
import { quoteOf, visibleText } from "@/lib/markdown/visible-text";
import { plans, scraps } from "@/test/support/markdown";
import { openPlanPage } from "./support/plan-page";

test.beforeEach(({ page }) => openPlanPage(page));

/** Ranges of the source, with what the server says each shows and where that starts and ends. */
function casesFor(source, html, points) {
  const visible = visibleText(source);
  const ranges = [
    [0, source.length],
    ...points.map((pair) => pair.map((n) => n % (source.length + 1))),
  ];
  const cases = ranges.map(([a, b]) => {
    const range = { start: Math.min(a, b), end: Math.max(a, b) };
    const inside = (unit) =>
      a !== b &&
      visible.starts[unit] < visible.ends[unit] &&
      visible.ends[unit] > range.start &&
      visible.starts[unit] < range.end;
    const units = [...visible.starts.keys()].filter(inside);
    const snapped = units.length
      ? { start: visible.starts[units[0]], end: visible.ends[units.at(-1)] }
      : null;
    const characters = units.map((unit) => visible.text[unit]).join("");
    return { range, expected: { quote: quoteOf(visible, range), snapped, characters } };
  });
  return { source, html, cases };
}

/** The first case in which the browser disagrees with the server. */
function firstMismatch(page, documents) {
  return page.evaluate((json) => {
    const mapped = (node) =>
      node.matches?.("[data-unmapped]")
        ? ""
        : (node.data ?? [...node.childNodes].map(mapped).join(""));
    for (const { source, html, cases } of JSON.parse(json)) {
      const map = window.show(html);
      for (const { range, expected } of cases) {
        const dom = map.toRange(range);
        const actual = {
          quote: map.quote(range),
          snapped: dom && map.fromRange(dom),
          characters: dom ? mapped(dom.cloneContents()) : "",
        };
        if (JSON.stringify(actual) !== JSON.stringify(expected))
          return { source, html, range, expected, actual };
      }
    }
    return null;
  }, JSON.stringify(documents));
}

const points = fc.array(fc.tuple(fc.nat(), fc.nat()), { minLength: 6, maxLength: 6 });

test("the browser maps any range of any text as the server does", async ({ page }) => {
  const samples = [
    ...(await fc.sample(fc.tuple(plans, points), { seed: 7, numRuns: 150 })),
    ...(await fc.sample(fc.tuple(scraps, points), { seed: 7, numRuns: 1000 })),
  ];
  const documents = samples.map(([source, at]) => casesFor(source, renderPlan(source).html, at));
  expect(await firstMismatch(page, documents)).toBeNull();
});

test("a comparison maps to the newer version", async ({ page }) => {
  const text = fc.oneof(plans, scraps);
  const samples = await fc.sample(fc.tuple(text, fc.nat(), fc.nat(80), scraps, points), {
    seed: 7,
    numRuns: 300,
  });
  const documents = samples.flatMap(([source, at, length, added, ranges]) => {
    const cut = at % (source.length + 1);
    const edited = (
      source.slice(0, cut) +
      added.slice(0, 20) +
      source.slice(cut + length)
    ).toWellFormed();
    return [
      casesFor(edited, renderComparison(source, edited).html, ranges),
      casesFor(source, renderComparison(edited, source).html, ranges),
    ];
  });
  expect(await firstMismatch(page, documents)).toBeNull();
});

test("long lists and tables map across their chunks", async ({ page }) => {
  const lines = (line) => Array.from({ length: 400 }, (_, n) => line(n)).join("\n");
  const source = `${lines((n) => `${n + 1}. item`)}\n\n|a|b|\n|-|-|\n${lines((n) => `|${n}|cell|`)}`;
  const at = (await fc.sample(points, { seed: 7, numRuns: 5 })).flat();
  const { html } = renderPlan(source);
  expect(await firstMismatch(page, [casesFor(source, html, at)])).toBeNull();
  await page.evaluate((html) => void window.show(html), html);
  await expect(page.locator("ol").nth(2)).toHaveAttribute("start", "199");
});

test("a quote is what the browser's own selection gives", async ({ page }) => {
  const source = "One  **two**\nthree `a  b`\\\nfour &amp; <b> five</b> \n\n|a|b|\n|-|-|\n|c|d|";
  const selected = await page.evaluate((html) => {
    window.show(html);
    document.querySelector(".chunk").style.contentVisibility = "visible";
    getSelection().selectAllChildren(document.querySelector(".plan"));
    return getSelection().toString();
  }, renderPlan(source).html);
  expect(selected.trim().replace(/\n+/g, "\n")).toBe(visibleText(source).text);
});

test("a selection that ends between blocks takes only what is visible", async ({ page }) => {
  const source = "# Title\n\n- [ ] **one** two\n- three\n";
  const ranges = await page.evaluate((html) => {
    const map = window.show(html);
    const [first, second] = document.querySelectorAll("li");
    const range = new Range();
    // A triple click ends at the start of the next block.
    range.setStart(first, 0);
    range.setEnd(second, 0);
    const line = map.fromRange(range);
    range.setStart(first, first.childNodes.length);
    const between = map.fromRange(range);
    range.selectNodeContents(document.body);
    return [line, between, map.fromRange(range), map.blockAt(second.firstChild).range];
  }, renderPlan(source).html);
  const texts = ranges.map((range) => range && source.slice(range.start, range.end));
  expect(texts).toEqual(["one** two", null, source.slice(2, -1), "three"]);
});
