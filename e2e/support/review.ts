import { expect, type Page, test as base } from "@playwright/test";
import { createTeam, signIn } from "./people";

/** A new workspace for each test. `page` and `api` are its admin's, Ada's. */
export const test = base.extend({
  async team({ browser }, provide) {
    const before = browser.contexts();
    await provide(await createTeam(browser));
    for (const context of browser.contexts()) if (!before.includes(context)) await context.close();
  },
  api: ({ team }, provide) => provide(team.admin.api),
  async page({ page, team }, provide) {
    await signIn(page, team.admin);
    await provide(page);
  },
});

export async function openReview(page: Page, path: string) {
  await page.goto(path);
  await page.waitForFunction(() => performance.getEntriesByName("planroom:ready").length > 0);
}

export const expectStatus = (page: Page, status: string) =>
  expect(page.locator("[data-save-status]")).toHaveAttribute("data-save-status", status);

export const card = (page: Page, text: string) =>
  page.locator("[data-thread]").filter({ hasText: text });

/** The window coordinates of both ends of the `nth` occurrence of `text` within one text node. */
export function locate(page: Page, text: string, nth = 0) {
  return page.evaluate(
    ([text, nth]) => {
      const walker = document.createTreeWalker(
        document.querySelector(".plan"),
        NodeFilter.SHOW_TEXT,
      );
      while (walker.nextNode()) {
        const node = walker.currentNode;
        for (let at = node.data.indexOf(text); at >= 0; at = node.data.indexOf(text, at + 1)) {
          if (nth-- > 0) continue;
          const range = new Range();
          range.setStart(node, at);
          range.setEnd(node, at + text.length);
          const boxes = [...range.getClientRects()];
          const [first, last] = [boxes[0], boxes.at(-1)];
          return {
            start: { x: first.left + 1, y: first.top + first.height / 2 },
            end: { x: last.right - 1, y: last.top + last.height / 2 },
          };
        }
      }
      throw new Error(`"${text}" is not in the plan`);
    },
    [text, nth],
  );
}

/** Drags the mouse from the start of `from` to the end of `to`. */
export async function select(page: Page, from: string, { to = from, nth = 0 } = {}) {
  const { start } = await locate(page, from, nth);
  const { end } = await locate(page, to, nth);
  await page.evaluate(() => getSelection().removeAllRanges());
  await page.mouse.move(start.x, start.y);
  await page.mouse.down();
  await page.mouse.move(end.x, end.y, { steps: 3 });
  await page.mouse.up();
}

/** Selects, presses the type's key, and types the note. */
export async function annotate(page: Page, passage: string, text: string, key = "c") {
  await select(page, passage);
  await page.keyboard.press(key);
  await write(page, text);
}

export async function write(page: Page, text: string) {
  await page.locator("[data-thread] textarea:focus").fill(text);
  await page.keyboard.press("Enter");
}

/** The text of each range that the named highlight paints; all authors' by default. */
export function highlighted(page: Page, name = "author-") {
  return page.evaluate(
    (name) =>
      [...CSS.highlights]
        .flatMap(([key, ranges]) => (key.startsWith(name) ? [...ranges].map(String) : []))
        .sort(),
    name,
  );
}
