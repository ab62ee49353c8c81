import { expect } from "@playwright/test";
import {
  annotate,
  card,
  expectStatus,
  highlighted,
  openReview,
  select,
  test,
  write,
} from "./support/review";

const STEPS = Array.from(
  { length: 60 },
  (_, n) => `## Step ${n + 1}\n\nMove shard-${n + 1}-data across.`,
);
const PLAN = `# Move the shards\n\n${STEPS.join("\n\n")}\n`;

test("teammates see each other, their selections, notes, replies and mentions", async ({
  page,
  api,
  team,
}) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  const mina = await team.join("Mina");
  await openReview(page, `/r/${id}`);
  await openReview(mina.page, `/r/${id}`);
  await expect(page.getByRole("button", { name: "Here now: Ada, Mina" })).toBeVisible();

  await select(mina.page, "shard-2-data");
  await expect(page.locator("[data-selection-of]")).toHaveText("Mina");
  await expect.poll(() => highlighted(page)).toEqual(["shard-2-data"]);

  await mina.page.keyboard.press("c");
  await mina.page.locator("textarea:focus").pressSequentially("Is it frozen, @a");
  await mina.page.keyboard.press("Enter");
  await mina.page.keyboard.press("Enter");
  await card(page, "Is it frozen, @Ada").click();
  await page.getByRole("button", { name: "Reply…" }).click();
  await write(page, "Since Monday.");
  await expect(card(mina.page, "Is it frozen")).toContainText("Since Monday.");

  await mina.page.close();
  await expect(page.getByRole("button", { name: "Here now: Ada", exact: true })).toBeVisible();
  await page.goto("/inbox");
  await page.getByRole("link", { name: /Is it frozen/ }).click();
  await expect(page.locator("[data-thread][aria-current]")).toContainText("Is it frozen");
});

test("a teammate's arrival and notes disturb no selection, typing or scroll position", async ({
  page,
  api,
  team,
}) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  const mina = await team.join("Mina");
  const addAbove = (text: string) =>
    mina.api("POST /reviews/:id/annotations", {
      id,
      annotations: [29, 30].map((n) => ({
        type: "COMMENT",
        originalText: `shard-${n}-data`,
        text,
      })),
    });
  await openReview(page, `/r/${id}`);
  await page.getByRole("link", { name: "Step 29" }).click();
  await select(page, "shard-30-data");
  const scrolled = await page.evaluate(() => scrollY);

  await openReview(mina.page, `/r/${id}`);
  await addAbove("While you select");
  await expect(card(page, "While you select")).toHaveCount(2);
  expect(await page.evaluate(() => String(getSelection()))).toBe("shard-30-data");

  await page.keyboard.press("c");
  const input = page.locator("textarea:focus");
  await input.pressSequentially("Half");
  const box = await input.boundingBox();
  await addAbove("While you type");
  await api("POST /reviews/:id/versions", { id, content: `${PLAN}\nOne more thing.\n` });
  await expect(page.getByText("There is a newer version.")).toBeVisible();
  await expect(card(page, "While you type")).toHaveCount(2);
  await page.keyboard.type(" done");
  await expect(input).toHaveValue("Half done");
  expect(await input.boundingBox()).toEqual(box);
  expect(await page.evaluate(() => scrollY)).toBe(scrolled);

  // The draft follows its writer to the new version, and is carried there once it is saved.
  await page.getByRole("link", { name: "Open version 2" }).click();
  await page.getByRole("textbox", { name: "Add a comment" }).press("Enter");
  await expect(page.getByText("Earlier notes: 5 kept")).toBeVisible();
});

test("two tabs of one user write side by side", async ({ page, api }) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  const tab = await page.context().newPage();
  await openReview(page, `/r/${id}`);
  await openReview(tab, `/r/${id}`);
  await annotate(page, "shard-1-data", "From the first");
  await annotate(tab, "shard-2-data", "From the second");

  await card(tab, "From the first").click();
  await tab.keyboard.press("e");
  await write(tab, "Edited in the second");
  await expect(page.locator("[data-thread]")).toContainText([
    "Edited in the second",
    "From the second",
  ]);
  await expect(page.getByRole("button", { name: "Here now: Ada", exact: true })).toBeVisible();
});

test("notes written offline merge, also after the tab was closed", async ({ page, api }) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  const context = page.context();
  const texts = async () =>
    (await api("GET /reviews/:id/annotations", { id })).annotations.map((note) => note.text);
  await openReview(page, `/r/${id}`);

  await context.setOffline(true);
  await expectStatus(page, "offline");
  await annotate(page, "shard-1-data", "In a tunnel");
  expect(await texts()).toEqual([]);
  await context.setOffline(false);
  await expectStatus(page, "saved");
  expect(await texts()).toEqual(["In a tunnel"]);

  await context.setOffline(true);
  await expectStatus(page, "offline");
  await annotate(page, "shard-2-data", "On a plane");
  await expect(card(page, "On a plane").getByRole("button", { name: "Reply…" })).toBeVisible();
  await page.close();
  await context.setOffline(false);
  await openReview(await context.newPage(), `/r/${id}`);
  await expect.poll(texts).toEqual(["In a tunnel", "On a plane"]);
});

test("in a long review, every note can be reached and few are rendered", async ({ page, api }) => {
  const { id } = await api("POST /reviews", { content: PLAN });
  const annotations = STEPS.map((_, n) => ({
    type: "COMMENT",
    originalText: `shard-${n + 1}-data`,
    text: `Note ${n + 1}.`,
  }));
  await api("POST /reviews/:id/annotations", { id, annotations });
  await openReview(page, `/r/${id}`);
  expect(await page.locator("[data-thread]").count()).toBeLessThan(30);
  await expect(page.getByRole("link", { name: "Step 60" })).toHaveText("Step 601");

  await page.getByRole("link", { name: "Step 45" }).click();
  const top = async () => (await page.getByRole("heading", { name: "Step 45" }).boundingBox()).y;
  await expect.poll(top).toBeCloseTo(68, -1);

  await page.keyboard.press("k");
  await expect(card(page, "Note 60.")).toBeInViewport();
  await expect(page.getByText("Move shard-60-data")).toBeInViewport();
  expect(await highlighted(page, "active")).toEqual(["shard-60-data"]);
});
