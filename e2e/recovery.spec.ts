/** Real browsers, with their own IndexedDB, on a server that this file stops and restores. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { startProcess } from "@/test/support/process";
import { startServer, type TestServer } from "@/test/support/server";
import { createTeam } from "./support/people";

let server: TestServer;
let ada, ben, reviewId: string;

test.beforeAll(async ({ browser }) => {
  server = await startServer({ pages: true });
  const team = await createTeam(browser, server.url);
  [ada, ben] = [team.admin, await team.join("Ben")];
});
test.afterAll(() => server.close());

test.beforeEach(async () => {
  ({ id: reviewId } = await ada.api("POST /reviews", { content: "# Plan\n\nShip it.\n" }));
  await Promise.all([open(ada.page), open(ben.page)]);
});

const planroom = (args: string[], options) =>
  startProcess(process.execPath, ["dist/node/planroom.js", ...args], options).done;
const says = (page: Page, status: string) =>
  expect(page.locator("[data-save-status]")).toHaveText(status);
const shows = (page: Page, text: string) =>
  expect(page.locator("[data-thread]", { hasText: text })).toHaveCount(1);

async function open(page: Page) {
  await page.goto(`/r/${reviewId}`);
  await says(page, "Saved");
  return page;
}

async function comment(page: Page, text: string) {
  await page.getByRole("button", { name: "General comment" }).click();
  await page.getByLabel("Comment on the whole review").fill(text);
  await page.getByRole("button", { name: "Add note" }).click();
  await shows(page, text);
}

test("two people, one of them in two tabs, see each other's notes", async () => {
  const pages = [ada.page, ben.page, await open(await ada.page.context().newPage())];
  await expect(ada.page.getByLabel(/^Here now:.*Ben/)).toBeVisible();
  await Promise.all(pages.map((page, index) => comment(page, `Note ${index}`)));
  for (const page of pages) for (const index of [0, 1, 2]) await shows(page, `Note ${index}`);
  await pages[2].close();
});

test("a page without a network says so, and catches up by itself", async () => {
  await ada.page.context().setOffline(true);
  await says(ada.page, "Offline");
  await comment(ada.page, "From the train");
  await comment(ben.page, "From the office");
  await ada.page.context().setOffline(false);
  await Promise.all([shows(ben.page, "From the train"), shows(ada.page, "From the office")]);
  await says(ada.page, "Saved");
});

test("a note written while the server is down outlives its tab", async () => {
  const tab = await open(await ada.page.context().newPage());
  await comment(tab, "Before");
  await says(tab, "Saved");
  await server.kill();
  await says(tab, "Offline");
  await comment(tab, "During");
  await tab.close();
  await server.start();

  await open(ada.page);
  await Promise.all([shows(ben.page, "Before"), shows(ben.page, "During")]);
});

test("after a restore, a page offers its author the notes that the backup lacks", async () => {
  const { env } = server;
  const backup = join(env.PLANROOM_DATA_DIR, "test.backup");
  expect((await planroom(["backup", backup], { env })).code).toBe(0);
  await comment(ada.page, "Too new");
  await shows(ben.page, "Too new");
  await server.kill("SIGTERM");
  expect((await planroom(["restore", backup, "--force"], { env })).code).toBe(0);
  await server.start();

  await expect(ben.page.locator("[data-thread]")).toHaveCount(0);
  await expect(ada.page.getByRole("dialog")).toContainText("Too new");
  await ada.page.getByRole("button", { name: "Add them again" }).click();
  await shows(ben.page, "Too new");
});

test("the script in docs/sync.md joins and writes", async () => {
  const input = /```js\n([^]*?)```/.exec(readFileSync("docs/sync.md", "utf8"))[1];
  const env = { PLANROOM_URL: server.url, PLANROOM_TOKEN: ben.token, REVIEW_ID: reviewId };
  const script = startProcess(process.execPath, ["--input-type=module"], { input, env });
  await shows(ada.page, "Hello from a script").finally(() => script.kill());
  expect(script.output()).toBe("");
});
