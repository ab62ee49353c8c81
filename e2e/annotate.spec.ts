import { expect } from "@playwright/test";
import {
  annotate,
  card,
  expectStatus,
  highlighted,
  locate,
  openReview,
  select,
  test,
  write,
} from "./support/review";

const PLAN = `# Split the billing worker

## Invoices

Extract the **invoice job** into \`jobs/invoice.ts\` first. Run the full test suite.

## Refunds

Extract the refund job. Run the full test suite.

- Drain the old queue
- Start the new workers

| Area | Owner |
| --- | --- |
| ledger | payments |

\`\`\`ts
const retries = 3;
\`\`\`
`;

let id: string;
const saved = async (api) => (await api("GET /reviews/:id/annotations", { id })).annotations;
const sourceOf = ({ anchor }) => PLAN.slice(anchor.start, anchor.end);

test.beforeEach(async ({ page, api }) => {
  ({ id } = await api("POST /reviews", { content: PLAN }));
  await openReview(page, `/r/${id}`);
});

test("all five types, across marks, blocks, cells and code", async ({ page, api }) => {
  const toolbar = page.getByRole("toolbar");
  await select(page, "job", { to: "invoice.ts" });
  await toolbar.getByRole("button", { name: "Comment" }).click();
  await write(page, "Why **here**?");
  await expect(card(page, "Why here?").locator("strong")).toHaveText("here");

  await select(page, "old queue", { to: "Start" });
  await toolbar.getByRole("button", { name: "Delete" }).click();
  await select(page, "ledger", { to: "payments" });
  await toolbar.getByRole("button", { name: "Replace" }).click();
  await write(page, "books");
  await annotate(page, "retries", ": number", "i");
  await page.getByRole("button", { name: "General comment" }).click();
  await write(page, "Add a rollback.");
  await expectStatus(page, "saved");

  const notes = await saved(api);
  expect(
    notes.map((note) => [note.type, note.originalText, note.text, note.anchor && sourceOf(note)]),
  ).toEqual([
    ["COMMENT", "job into jobs/invoice.ts", "Why **here**?", "job** into `jobs/invoice.ts"],
    ["DELETION", "old queue\nStart", undefined, "old queue\n- Start"],
    ["REPLACEMENT", "ledger\tpayments", "books", "ledger | payments"],
    ["INSERTION", "retries", ": number", "retries"],
    ["GLOBAL_COMMENT", "", "Add a rollback.", null],
  ]);
  expect(await highlighted(page, "struck")).toHaveLength(2);
});

test("a note on the second of two equal phrases stays there, level with its card", async ({
  page,
  api,
}) => {
  await select(page, "full test suite", { nth: 1 });
  await page.keyboard.press("c");
  await write(page, "Only here");
  await expectStatus(page, "saved");
  expect((await saved(api))[0].anchor.start).toBe(PLAN.lastIndexOf("full test suite"));

  await openReview(page, `/r/${id}`);
  const { start } = await locate(page, "full test suite", 1);
  expect(Math.abs((await card(page, "Only here").boundingBox()).y - start.y)).toBeLessThan(30);
});

test("comment mode types at once, and redline mode deletes a triple-clicked paragraph once", async ({
  page,
  api,
}) => {
  await page.getByRole("radio", { name: "Comment" }).check();
  await select(page, "Drain");
  await write(page, "How long?");

  await page.getByRole("radio", { name: "Redline" }).check();
  const { start } = await locate(page, "refund job");
  await page.mouse.click(start.x, start.y, { clickCount: 3 });
  await expect
    .poll(async () => (await saved(api)).map(sourceOf))
    .toEqual(["Drain", "Extract the refund job. Run the full test suite."]);
});

test("a block with one click, and a label with one key", async ({ page, api }) => {
  await page.locator(".plan pre").hover();
  await page.getByRole("button", { name: "Comment on this block" }).click();
  await write(page, "Make it configurable");
  await select(page, "refund job");
  await page.keyboard.press("1");
  await expect
    .poll(async () => (await saved(api)).map((note) => [sourceOf(note), note.text]))
    .toEqual([
      ["const retries = 3;", "Make it configurable"],
      ["refund job", "Needs tests"],
    ]);
});

test("a whole review by keyboard alone", async ({ page, api }) => {
  for (const key of [
    "v",
    "Home",
    "Control+ArrowRight",
    "ArrowRight",
    "Control+Shift+ArrowRight",
    "c",
  ])
    await page.keyboard.press(key);
  await write(page, "Which one?");
  await page.keyboard.press("a");
  await write(page, "The only one.");
  await expect
    .poll(async () => (await saved(api)).map((note) => [sourceOf(note), note.replies.length]))
    .toEqual([["the", 1]]);

  await page.keyboard.press("x");
  await expect(card(page, "Which one?")).toBeHidden();
  await page.keyboard.press("?");
  await expect(page.getByRole("dialog")).toContainText("Next note");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("dialog")).toBeHidden();
  await page.keyboard.press("Control+Enter");
  await expect(page.getByRole("button", { name: "Approve and send" })).toBeEnabled();
  await page.getByRole("button", { name: "Approve and send" }).press("Enter");
  await expect(page.getByRole("banner")).toContainText("Approved");
});

test("overlapping notes take turns on a click, and j and k step through all", async ({ page }) => {
  await annotate(page, "Extract the refund job", "Outer");
  await annotate(page, "refund", "Inner");
  await annotate(page, "Drain", "Last");
  const active = page.locator("[data-thread][aria-current]");
  const { start } = await locate(page, "fund job");
  for (const text of ["Outer", "Inner", "Outer"]) {
    await page.mouse.click(start.x, start.y);
    await expect(active).toContainText(text);
  }
  for (const [key, text] of [
    ["j", "Inner"],
    ["j", "Last"],
    ["j", "Outer"],
    ["k", "Last"],
  ]) {
    await page.keyboard.press(key);
    await expect(active).toContainText(text);
  }
});

test("edit, react, delete and undo, resolve, filter and reopen", async ({ page, api }) => {
  await annotate(page, "Drain", "Frist");
  await card(page, "Frist").getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Edit" }).click();
  await write(page, "First");
  const thread = card(page, "First");
  await thread.getByRole("button", { name: "React" }).click();
  await page.getByRole("menuitem", { name: "Agree" }).first().click();
  await expect(thread.getByRole("button", { name: "👍 1" })).toBeVisible();

  await thread.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Delete" }).click();
  await expect.poll(() => saved(api)).toEqual([]);
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(thread.getByRole("button", { name: "👍 1" })).toBeVisible();

  await thread.getByRole("button", { name: "Resolve" }).click();
  await expect(thread).toBeHidden();
  expect(await highlighted(page)).toEqual([]);
  await page.getByRole("button", { name: "Filter notes" }).click();
  await page.getByRole("menuitemcheckbox", { name: "Resolved", exact: true }).click();
  await page.keyboard.press("Escape");
  await thread.click();
  await thread.getByRole("button", { name: "Reopen" }).click();
  await expect.poll(() => saved(api)).toMatchObject([{ text: "First", resolved: false }]);
});

test("a half-written comment survives a reload, and an IME's Enter does not send it", async ({
  page,
  api,
}) => {
  await select(page, "Drain");
  await page.keyboard.press("c");
  const input = page.getByRole("textbox", { name: "Add a comment" });
  await input.fill("큐를 ");
  const browser = await page.context().newCDPSession(page);
  await browser.send("Input.imeSetComposition", { text: "비", selectionStart: 1, selectionEnd: 1 });
  await browser.send("Input.dispatchKeyEvent", {
    type: "rawKeyDown",
    key: "Enter",
    windowsVirtualKeyCode: 13,
  });
  await browser.send("Input.insertText", { text: "비" });
  await expect(input).toHaveValue("큐를 비");

  await openReview(page, `/r/${id}`);
  await expect(input).toHaveValue("큐를 비");
  expect(await saved(api)).toEqual([]);
  await input.press("Enter");
  await expect.poll(() => saved(api)).toMatchObject([{ text: "큐를 비", originalText: "Drain" }]);
});

test("a reviewer picks the passage of an ambiguous note", async ({ page, api }) => {
  const annotations = [{ type: "COMMENT", originalText: "full test suite", text: "Which run?" }];
  await api("POST /reviews/:id/annotations", { id, annotations });
  const thread = card(page, "Which run?");
  await expect(thread).toContainText("ambiguous");
  await thread.click();
  await thread.getByRole("button", { name: "More actions" }).click();
  await page.getByRole("menuitem", { name: "Pick its passage" }).click();
  await select(page, "full test suite", { nth: 1 });
  await page.getByRole("button", { name: "Place the note here" }).click();
  await expect(thread).not.toContainText("ambiguous");
  const [{ placement }] = await saved(api);
  expect(placement).toMatchObject({ state: "exact", start: PLAN.lastIndexOf("full test suite") });
});

test("on paper the notes follow the plan", async ({ page }) => {
  await annotate(page, "Drain", "Printed too");
  await page.emulateMedia({ media: "print" });
  await page.evaluate(() => dispatchEvent(new Event("beforeprint")));
  await expect(card(page, "Printed too").filter({ visible: true })).toContainText("Drain");
  await expect(page.getByRole("banner")).toBeHidden();
});

test.describe("on a phone", () => {
  test.use({ viewport: { width: 390, height: 800 }, hasTouch: true, isMobile: true });

  test("a touch selection becomes a note, which opens in a sheet", async ({ page }) => {
    // What a long press and its handles do to the page.
    await page
      .getByText("Drain the old queue")
      .evaluate((item) => getSelection().selectAllChildren(item));
    await page.getByRole("toolbar").getByRole("button", { name: "Comment" }).tap();
    const sheet = page.getByRole("dialog");
    await sheet.locator("textarea:focus").fill("By thumb");
    await sheet.getByRole("button", { name: "Add note" }).tap();
    await sheet.getByRole("button", { name: "Close" }).tap();

    const { start } = await locate(page, "old queue");
    await page.touchscreen.tap(start.x, start.y);
    await expect(sheet).toContainText("By thumb");
    await sheet.getByRole("button", { name: "Close" }).tap();
    expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(390);

    await page.getByRole("button", { name: "Send" }).tap();
    await page.getByRole("button", { name: "Request changes and send" }).tap();
    await expect(page.getByRole("button", { name: "Decided" })).toBeVisible();
  });
});
