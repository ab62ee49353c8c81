import { expect } from "@playwright/test";
import { expectAccessible } from "./support/axe";
import { annotate, card, openReview, select, test } from "./support/review";

const PLAN =
  "# Cache prices\n\nRender at build time.\n\nPurge the edge cache hourly.\n\nKeep the old route.\n";

test("the round waits for every requested reviewer, and any request for changes wins", async ({
  page,
  api,
  team,
}) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  const mina = await team.join("Mina");
  await openReview(page, `/r/${id}`);
  // Someone who joins after the page has opened is offered too.
  const theo = await team.join("Theo");
  await page.getByRole("button", { name: "Send to agent" }).click();
  for (const name of ["Mina", "Theo"]) {
    await page.getByRole("button", { name: "Request a review" }).click();
    await page.getByRole("menuitem", { name }).click();
    await expect(page.getByRole("button", { name: `Stop waiting for ${name}` })).toBeVisible();
  }
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page.getByRole("banner")).toContainText("Waiting for Mina, Theo");

  await openReview(mina.page, `/r/${id}`);
  await annotate(mina.page, "hourly", "Too slow");
  await mina.page.getByRole("button", { name: "Give verdict" }).click();
  await mina.page.getByLabel("Note (optional)").fill("Prices change by the minute.");
  await mina.page.getByRole("button", { name: "Request changes" }).click();
  await expect(page.getByRole("banner")).toContainText("Waiting for Theo");
  expect(await api("GET /reviews/:id/decision", { id })).toBeNull();

  await theo.api("POST /reviews/:id/verdicts", { id, version: 1, verdict: "approve" });
  await page.getByRole("button", { name: "See decision" }).click();
  await expect(page.getByRole("region", { name: "What was sent" })).toContainText(
    /by the minute.*Too slow/s,
  );
  await annotate(mina.page, "old route", "Afterthought");
  await expect(card(mina.page, "Afterthought")).toContainText("not sent");

  await page.getByRole("button", { name: "Reopen" }).click();
  await expect(mina.page.getByRole("button", { name: "Give verdict" })).toBeVisible();
});

test("the owner sends exactly the text that they saw", async ({ page, api }) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  await openReview(page, `/r/${id}`);
  await annotate(page, "build time", "Builds are slow");
  await page.getByRole("button", { name: "Send to agent" }).click();
  const preview = page.getByRole("region", { name: "The agent will receive" });
  await expect(preview).toContainText("Builds are slow");

  await api("POST /reviews/:id/annotations", {
    id,
    annotations: [{ type: "GLOBAL_COMMENT", text: "Slipped in" }],
  });
  const send = page.getByRole("button", { name: "Request changes and send" });
  await send.click();
  await expect(page.getByRole("dialog")).toContainText("has changed since your preview");
  await expect(preview).toContainText("Slipped in");
  const seen = await preview.textContent();
  await send.click();
  expect((await api("GET /reviews/:id/decision", { id, wait: 20 })).feedback).toBe(seen);
});

test("a returning reviewer sees what changed and what became of each note", async ({
  page,
  api,
}) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  await openReview(page, `/r/${id}`);
  await annotate(page, "Render at build time.", "Stays");
  await annotate(page, "Purge the edge cache hourly.", "Gets edited");
  await select(page, "Keep the old route.");
  await page.keyboard.press("d");
  const content = PLAN.replace("hourly", "on each change").replace("\nKeep the old route.\n", "");
  await api("POST /reviews/:id/versions", { id, content });

  await page.getByRole("button", { name: "Send to agent" }).click();
  await expect(page.getByRole("dialog")).toContainText("You are reading version 1");
  await expect(page.getByRole("button", { name: "Request changes and send" })).toBeDisabled();

  await openReview(page, `/r/${id}`);
  await expect(card(page, "Stays")).toContainText("kept");
  await expect(card(page, "Gets edited")).toContainText(
    "Now: Purge the edge cache on each change.",
  );
  await expect(card(page, "Keep the old route.")).toContainText(/applied.*removed/);
  await page.getByRole("link", { name: "Changes since you last looked" }).click();
  await expect(page.locator(".plan ins").first()).toContainText("on each change");
  await page.getByRole("button", { name: "Resolve my 1 applied edit" }).click();
  await expect(page.locator("[data-thread]")).toHaveCount(2);

  await annotate(page, "each change", "Made in the comparison");
  const start = content.indexOf("each change");
  await expect
    .poll(async () => (await api("GET /reviews/:id/annotations", { id })).annotations.at(-1).anchor)
    .toEqual({ version: 2, start, end: start + 11 });
});

for (const colorScheme of ["light", "dark"] as const)
  test(`the review and its dialogs pass axe in the ${colorScheme}`, async ({ page, api }) => {
    const { id } = await api("POST /reviews", { content: PLAN });
    await page.emulateMedia({ colorScheme });
    await openReview(page, `/r/${id}`);
    await annotate(page, "hourly", "daily", "r");
    await select(page, "old route");
    await expect(page.getByRole("toolbar")).toBeVisible();

    await expectAccessible(page);
    for (const [key, text] of [
      ["l", "daily"],
      ["F", "daily"],
      ["?", "Next note"],
      ["Control+Enter", "daily"],
    ]) {
      await page.keyboard.press(key);
      await expect(page.getByRole("dialog")).toContainText(text);
      await expectAccessible(page);
      await page.getByRole("button", { name: "Close" }).click();
    }
  });
