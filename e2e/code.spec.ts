import { readFileSync } from "node:fs";
import { expect, type Page, test } from "@playwright/test";
import { createTwoFilesPatch, FILE_HEADERS_ONLY } from "diff";
import { expectAccessible } from "./support/axe";
import { createTeam } from "./support/people";
import { openReview } from "./support/review";

const BASE = Array.from({ length: 60 }, (_, n) => `export const limit${n + 1} = ${n + 1};\n`).join(
  "",
);
const CHANGED = BASE.replace("= 30;", "= 300;").replace("= 31;", "= 310;");
const diff = (path, before, after) =>
  createTwoFilesPatch(`a/${path}`, `b/${path}`, before, after, "", "", {
    context: 3,
    headerOptions: FILE_HEADERS_ONLY,
  });
const OTHERS =
  diff("src/notes.md", "one\n", "two\n") + diff("yarn.lock", "left-pad 1\n", "left-pad 2\n");
const PATCH = diff("src/limits.ts", BASE, CHANGED) + OTHERS;

let ada, ben;
test.beforeAll(async ({ browser }) => {
  const team = await createTeam(browser);
  [ada, ben] = [team.admin, await team.join("Ben")];
});

const header = (page: Page, path) => page.getByRole("group", { name: path, exact: true });
const file = (page: Page, path) =>
  page.locator("diffs-container").filter({ has: header(page, path) });
const number = (page: Page, side, line) =>
  file(page, "src/limits.ts").locator(`[data-${side}] [data-column-number="${line}"]`);
const annotations = async (id) =>
  (await ada.api("GET /reviews/:id/annotations", { id })).annotations;

test("two people annotate a diff live, and the accepted suggestion downloads", async () => {
  const { id } = await ada.api("POST /reviews", { content: PATCH });
  const problems = [];
  ada.page.on("console", (message) => message.type() === "error" && problems.push(message.text()));
  await Promise.all([openReview(ada.page, `/r/${id}`), openReview(ben.page, `/r/${id}`)]);
  await expect(file(ada.page, "src/limits.ts").locator("[data-diff-span]").first()).toBeVisible();

  await number(ada.page, "additions", 33).click();
  await ada.page.keyboard.type("Why");

  await number(ben.page, "deletions", 30).dragTo(number(ben.page, "additions", 31));
  await ben.page.getByRole("radio", { name: "Suggestion" }).check();
  const code = ben.page.getByLabel("Suggested code");
  await expect(code).toHaveValue("export const limit30 = 300;\nexport const limit31 = 310;");
  await code.fill("export const limit30 = 3;");
  await ben.page.getByRole("button", { name: "Add note" }).click();

  // His note lands above her composer, which must keep the keyboard.
  const suggestion = ada.page.getByRole("article", { name: "Suggestion by Ben" });
  await expect(suggestion.locator("ins")).toHaveText("+ export const limit30 = 3;");
  await ada.page.keyboard.type(" this?\n");
  await expect
    .poll(() => annotations(id))
    .toMatchObject([
      { type: "suggestion", side: "new", lineStart: 30, lineEnd: 31 },
      { type: "comment", text: "Why this?", lineStart: 33 },
    ]);

  const tree = ada.page.getByRole("navigation", { name: "Files" });
  await ben.page.getByRole("button", { name: /^notes\.md/ }).click();
  await expect(tree.getByRole("button", { name: /notes\.md.*Here: Ben/ })).toBeVisible();

  const edits = [{ id: (await annotations(id))[0].id }];
  await ada.api("POST /reviews/:id/accepted-edits", { id, baseVersion: 1, edits });
  const downloading = ada.page.waitForEvent("download");
  await ada.page.getByRole("button", { name: "Download accepted suggestions" }).click();
  expect(readFileSync(await (await downloading).path(), "utf8")).toContain(
    "+export const limit30 = 3;",
  );

  for (const colorScheme of ["dark", "light"] as const) {
    await ada.page.emulateMedia({ colorScheme });
    await expectAccessible(ada.page);
  }
  expect(problems).toEqual([]);
});

test("a diff is read, expanded and annotated by keyboard", async () => {
  const { page } = ben;
  const { id } = await ada.api("POST /reviews", { content: PATCH });
  await ada.api("POST /reviews/:id/diff/whole-files", {
    id,
    files: [{ path: "src/limits.ts", content: CHANGED }],
  });
  await openReview(page, `/r/${id}`);
  await expect(page.getByText("1 file starts collapsed")).toBeVisible();
  await expect(page.getByText("left-pad 2")).toBeHidden();

  for (const key of ["u", "c", "Shift+ArrowDown", "Enter"]) await page.keyboard.press(key);
  await expect(page.getByRole("article").getByRole("textbox")).toBeFocused();
  await page.keyboard.type("Keep these\n");
  await expect
    .poll(() => annotations(id))
    .toMatchObject([{ side: "old", lineStart: 30, lineEnd: 31 }]);

  await page.getByRole("button", { name: "Show more lines" }).first().press("Enter");
  await expect(page.getByText("export const limit26 = 26;")).toBeVisible();

  for (const key of ["v", "n", "z"]) await page.keyboard.press(key);
  await expect(header(page, "src/limits.ts").getByLabel("Viewed")).toBeChecked();
  await expect(page.getByText("left-pad 2")).toBeVisible();

  for (const key of ["u", "/"]) await page.keyboard.press(key);
  await page.keyboard.type("notes");
  await expect(page.locator("diffs-container:visible")).toHaveCount(1);
});

test("in a new version threads follow their lines, and only changed files lose their tick", async () => {
  const { page } = ben;
  const { id } = await ada.api("POST /reviews", { content: PATCH });
  await ada.api("POST /reviews/:id/annotations", {
    id,
    annotations: [
      { type: "comment", filePath: "src/limits.ts", lineStart: 30, text: "Too high" },
      { type: "concern", filePath: "src/limits.ts", lineStart: 31, text: "Unsafe" },
    ],
  });
  for (const { fingerprint } of (await ben.api("GET /reviews/:id/diff", { id })).files) {
    await ben.api("POST /reviews/:id/diff/viewed", { id, fingerprint, viewed: true });
  }
  const revised = `// Limits\n${CHANGED.replace(/.* = 310;\n/, "")}`;
  await ada.api("POST /reviews/:id/versions", {
    id,
    content: diff("src/limits.ts", BASE, revised) + OTHERS,
  });

  await openReview(page, `/r/${id}`);
  await expect(page.getByText("2 of 3 viewed")).toBeVisible();
  await expect(page.getByRole("region", { name: /no longer in the diff/ })).toContainText("Unsafe");
  await expect(page.locator('[slot="annotation-additions-31"]')).toContainText("Too high");

  await openReview(page, `/r/${id}?v=2&since=1`);
  await expect(page.getByRole("heading", { name: "1 file changed since version 1" })).toBeVisible();
  await expect(header(page, "src/limits.ts")).toContainText("+1−1");
});

test("a link to a thread deep in a big diff opens there, on a phone too", async () => {
  const { page } = ben;
  const files = Array.from({ length: 400 }, (_, n) => diff(`src/${1000 + n}.txt`, "", BASE));
  const content = files.join("") + diff("bundle.js", "", "x".repeat(1_000_000));
  const { id } = await ada.api("POST /reviews", { content });
  const draft = { type: "comment", filePath: "src/1390.txt", lineStart: 50, text: "Far down" };
  await ada.api("POST /reviews/:id/annotations", { id, annotations: [draft] });

  await page.setViewportSize({ width: 390, height: 800 });
  await openReview(page, `/r/${id}?thread=${(await annotations(id))[0].id}`);
  await expect(page.getByText("Far down")).toBeInViewport();

  await header(page, "src/1390.txt").getByLabel("Viewed").check();
  await expect(header(page, "src/1391.txt")).toBeInViewport();

  await page.getByRole("button", { name: "Files", exact: true }).click();
  await page.getByRole("dialog").getByLabel("Filter files").fill("bundle");
  await page
    .getByRole("button", { name: /^bundle\.js/ })
    .last()
    .click();
  await expect(header(page, "bundle.js")).toContainText("very long lines");
  await header(page, "bundle.js").getByRole("button", { name: "Expand" }).click();
  await expect(page.getByText("x".repeat(100))).toBeVisible();

  await page.setViewportSize({ width: 1280, height: 800 });
  await expect(page.getByRole("radio", { name: "Split" })).toBeChecked();
  await page.setViewportSize({ width: 800, height: 800 });
  await expect(page.getByRole("radio", { name: "Unified" })).toBeChecked();
});

test("of many notes on the whole change the last show, and the rest on request", async () => {
  const { id } = await ada.api("POST /reviews", { content: PATCH });
  const notes = Array.from({ length: 25 }, (_, n) => ({
    type: "GLOBAL_COMMENT",
    text: `Note ${n}`,
  }));
  await ada.api("POST /reviews/:id/annotations", { id, annotations: notes });
  await openReview(ada.page, `/r/${id}`);
  const cards = ada.page.getByRole("region", { name: "On the whole change" }).getByRole("article");
  await expect(cards).toHaveCount(20);
  await expect(cards.last()).toContainText("Note 24");
  await ada.page.getByRole("button", { name: "Show more (5 hidden)" }).click();
  await expect(cards).toHaveCount(25);
});

test("a comparison with no differences says so, and still lists the notes", async () => {
  const { id } = await ada.api("POST /reviews", { content: PATCH });
  const note = { type: "comment", filePath: "src/limits.ts", lineStart: 30, text: "Too high" };
  await ada.api("POST /reviews/:id/annotations", { id, annotations: [note] });
  const reordered = OTHERS + diff("src/limits.ts", BASE, CHANGED);
  await ada.api("POST /reviews/:id/versions", { id, content: reordered });

  await openReview(ada.page, `/r/${id}?v=2&since=1`);
  await expect(ada.page.getByText("the same change as version 1")).toBeVisible();
  await expect(ada.page.getByRole("region", { name: /not shown/ })).toContainText("Too high");
});
