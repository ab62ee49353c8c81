import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { readLink } from "@/lib/share/link";
import { startServer } from "@/test/support/server";
import { PASSWORD } from "./support/people";
import { annotate, card, expectStatus, highlighted, openReview } from "./support/review";

const LINK = JSON.parse(
  readFileSync("test/fixtures/share-links/ui-two-reviewers-overlap-images.json", "utf8"),
);

async function createAccount(page, url: string, name: string) {
  await page.goto(url);
  await page.getByLabel("Name", { exact: true }).fill(name);
  await page.getByLabel("Email").fill(`${name}@example.com`);
  await page.getByLabel("Password", { exact: true }).fill(PASSWORD);
  await page.keyboard.press("Enter");
  await expect(page.getByLabel("Plan, diff or share link")).toBeVisible();
}

test("from an empty server to exported feedback, over plain HTTP", async ({ page, browser }) => {
  const env = { PLANROOM_INIT_EMAIL: "", PLANROOM_INIT_PASSWORD: "", PLANROOM_INIT_TOKEN: "" };
  const server = await startServer({ pages: true, env });
  const teammate = await browser.newPage();
  try {
    await expect.poll(server.output).toContain("/setup");
    const setUp = /http\S+\/setup\S+/.exec(server.output())[0];
    await createAccount(page, setUp.replace("127.0.0.1", "planroom.test"), "Ada");
    expect(await page.evaluate(() => isSecureContext)).toBe(false);
    await page.getByLabel("Plan, diff or share link").fill(LINK.url);
    await page.getByRole("button", { name: "Import" }).click();
    await expect(card(page, "Purges can take a minute.")).toContainText("steady-maple-tater");

    await page.getByRole("button", { name: "Review menu" }).click();
    await page.getByRole("menuitem", { name: "People and access" }).click();
    await page.getByRole("button", { name: /Invite/ }).click();
    await page
      .getByRole("dialog", { name: "Invite a teammate" })
      .getByRole("button", { name: "Create link" })
      .click();
    await createAccount(teammate, await page.getByLabel("Invitation link").inputValue(), "Mina");
    await page.keyboard.press("Escape");

    await openReview(teammate, page.url());
    await annotate(teammate, "experiment hook", "Growth still uses it.");
    await expect(card(page, "Growth still uses it.")).toBeVisible();

    await server.kill("SIGKILL");
    await expectStatus(page, "offline");
    await annotate(page, "pricing page", "plans page", "r");
    await server.start();
    await expect(card(teammate, "plans page")).toBeVisible();
    await openReview(page, page.url());
    expect(await highlighted(page)).toHaveLength(7);

    await page.keyboard.press("F");
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download" }).click();
    expect(readFileSync(await (await downloading).path(), "utf8")).toMatch(
      /^# Plan Feedback.*plans page.*From Mina/s,
    );
    await page.getByRole("button", { name: "Copy" }).click();
    await expect(page.getByRole("button", { name: "Copied" })).toBeVisible();
    await page.keyboard.press("Escape");

    await page.keyboard.press("L");
    const { payload } = readLink(
      await page.getByRole("textbox", { name: "Share link" }).inputValue(),
    );
    expect(payload.p).toBe(LINK.payload.p);
    expect(payload.a).toHaveLength(8);
    await page.keyboard.press("Escape");
    await expect(page.getByRole("dialog")).toBeHidden();
  } finally {
    await teammate.close();
    await server.close();
  }
});
