/** Real browsers, with their own IndexedDB, on a server that this file stops and restores. */
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { startProcess } from "@/test/support/process";
import { startServer, type TestServer } from "@/test/support/server";
import { createTeam } from "./support/people";
import { card, expectStatus, openReview, write } from "./support/review";

let server: TestServer;
let ada, ben, reviewId: string;

test.beforeAll(async ({ browser }) => {
  server = await startServer({ pages: true });
  const team = await createTeam(browser, server.url);
  [ada, ben] = [team.admin, await team.join("Ben")];
});
test.afterAll(async () => {
  await Promise.all([ada, ben].map(({ page }) => page.context().close()));
  await server.close();
});

test.beforeEach(async () => {
  ({ id: reviewId } = await ada.api("POST /reviews", { content: "# Plan\n\nShip it.\n" }));
  await Promise.all([open(ada.page), open(ben.page)]);
});

const planroom = (args: string[], options) =>
  startProcess(process.execPath, ["dist/node/planroom.js", ...args], options).done;
const shows = (page: Page, text: string) => expect(card(page, text)).toHaveCount(1);

async function open(page: Page) {
  await openReview(page, `/r/${reviewId}`);
  await expectStatus(page, "saved");
  return page;
}

async function comment(page: Page, text: string) {
  await page.getByRole("button", { name: "General comment" }).click();
  await write(page, text);
  await expect(card(page, text).getByRole("button", { name: "Reply…" })).toBeVisible();
}

test("a note written while the server is down outlives its tab", async () => {
  const tab = await open(await ada.page.context().newPage());
  await comment(tab, "Before");
  await expectStatus(tab, "saved");
  await server.kill();
  await expectStatus(tab, "offline");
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
