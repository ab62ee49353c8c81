import { statSync } from "node:fs";
import { join } from "node:path";
import { expect, type Page, test } from "@playwright/test";
import { startServer, type TestServer } from "@/test/support/server";
import { createWorkstation, REVIEW_ID } from "@/test/support/workstation";
import { createTeam } from "./support/people";

const PLAN = "# Cache plan\n\nKeep pages for a day.\n\nShip on Friday.\n";
const REVISED = PLAN.replace("a day", "an hour");

let server: TestServer;
test.beforeAll(async () => (server = await startServer({ pages: true })));
test.afterAll(() => server.close());

async function comment(page: Page, passage: string, text: string) {
  await page.getByLabel("Plan", { exact: true }).getByText(passage).hover();
  await page.getByRole("button", { name: "Comment on this block" }).click();
  await page.getByLabel("Add a comment").fill(text);
  await page.getByRole("button", { name: "Add note" }).click();
}

async function giveVerdict(page: Page, verdict: "Approve" | "Request changes") {
  await page.getByRole("button", { name: /^(Send to agent|Give verdict)/ }).click();
  const dialog = page.getByRole("dialog");
  await dialog.getByRole("radiogroup").getByText(verdict).click();
  await dialog.getByRole("button", { name: verdict }).click();
  await expect(dialog).toBeHidden();
}

test("three people review an agent's plan through a crash, and then its revision", async ({
  browser,
}) => {
  test.slow();
  const team = await createTeam(browser, server.url);
  const [ada, ben, cleo] = [team.admin, await team.join("Ben"), await team.join("Cleo")];
  const machine = await createWorkstation({ url: server.url, api: ada.api });
  const env = { PLANROOM_URL: "", PLANROOM_TOKEN: "" };

  await test.step("Ada logs her terminal in", async () => {
    const login = await machine.start(["login", server.url], { env });
    await ada.page.goto(await login.prints(/http\S+/));
    await ada.page.getByRole("button", { name: "Approve" }).click();
    expect((await login.done).stdout).toBe("Logged in to Shop as Ada.\n");
    const saved = statSync(join(machine.home, ".config/planroom/credentials.json"));
    expect(saved.mode & 0o777).toBe(0o600);
  });

  const finishPlan = (plan: string) =>
    machine.start(["hook", "claude"], { env, input: machine.hookInput("story", plan) });
  const first = await finishPlan(PLAN);
  const id = await first.prints(REVIEW_ID);

  await test.step("the team annotates, and the server crashes", async () => {
    for (const { page } of [ada, ben, cleo]) await page.goto(`/r/${id}`);
    await expect(ada.page.getByText("Agent waiting")).toBeVisible();
    await comment(ben.page, "Keep pages", "A day is too long.");
    await expect(ada.page.getByText("A day is too long.")).toBeVisible();

    await server.kill("SIGKILL");
    await first.prints(/Lost the server/);
    await server.start();

    await comment(cleo.page, "Ship on Friday", "Who is on call?");
    await expect(ada.page.getByText("Who is on call?")).toBeVisible();
  });

  await test.step("their decision returns to the agent", async () => {
    await giveVerdict(ben.page, "Request changes");
    await giveVerdict(ada.page, "Request changes");
    expect(JSON.parse((await first.done).stdout).hookSpecificOutput.decision).toEqual({
      behavior: "deny",
      message: expect.stringMatching(/Ben.*A day is too long\..*Cleo.*Who is on call\?/s),
    });
    await expect(cleo.page.getByText("Delivered")).toBeVisible();
  });

  await test.step("its revision is version 2 of the same review", async () => {
    const second = await finishPlan(REVISED);
    expect(await second.prints(REVIEW_ID)).toBe(id);
    await ada.page.goto(`/r/${id}?v=2`);
    await expect(ada.page.getByLabel("Plan", { exact: true })).toContainText("an hour");
    await giveVerdict(ada.page, "Approve");
    expect(JSON.parse((await second.done).stdout).hookSpecificOutput.decision).toMatchObject({
      behavior: "allow",
      updatedInput: { plan: REVISED },
    });
  });

  for (const { page } of [ada, ben, cleo]) await page.context().close();
  machine.remove();
});
