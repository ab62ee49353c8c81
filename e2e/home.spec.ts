import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createClient } from "@/lib/api/client";
import { encodeLink } from "@/lib/share/link";
import { expectAccessible } from "./support/axe";
import { createTeam } from "./support/people";

let ada, mina, page;

test.beforeAll(async ({ browser }) => {
  const team = await createTeam(browser);
  [ada, mina] = [team.admin, await team.join("Mina")];
  page = ada.page;
});
test.afterAll(() => Promise.all([ada, mina].map(({ page }) => page.context().close())));

const box = () => page.getByRole("form", { name: "New review" });
const row = (title) => page.getByRole("listitem").filter({ hasText: title });
const view = (name) => page.getByRole("radio", { name }).click();

async function openHome() {
  // The page asks for its list again once it is interactive.
  await Promise.all([page.waitForResponse(/v1\/reviews\?/), page.goto("/")]);
}

async function choose(title, action) {
  await row(title)
    .getByRole("button", { name: /^Actions/ })
    .click();
  await page.getByRole("menuitem", { name: action }).click();
}

async function submit(button) {
  await box().getByRole("button", { name: button }).click();
  await page.waitForURL(/\/r\//, { waitUntil: "commit" });
  return ada.api("GET /reviews/:id", { id: page.url().split("/").at(-1) });
}

test("a dropped file reaches the server exactly", async () => {
  const content = "\uFEFF# Dropped\r\n\r\n한글\rand\nmore\r\n";
  await openHome();
  await expect(page.getByText("No reviews yet")).toBeVisible();
  const dataTransfer = await page.evaluateHandle((content) => {
    const transfer = new DataTransfer();
    transfer.items.add(new File([content], "plan.md"));
    return transfer;
  }, content);
  await page.dispatchEvent("main", "drop", { dataTransfer });
  await expect(box().getByRole("status")).toHaveText("This is a plan of 5 lines.");
  expect(await submit("Create review")).toMatchObject({ title: "Dropped", content });
});

test("a chosen file that is no text is refused, and a patch is recognised", async () => {
  const buffer = readFileSync("test/fixtures/patches/saved-with-crlf.diff");
  const pick = (name, buffer) =>
    box().locator("[type=file]").setInputFiles({ name, buffer, mimeType: "" });
  await openHome();
  await pick("photo.png", Buffer.from([0x89, 0x50, 0xff]));
  await expect(box().getByRole("alert")).toContainText("photo.png is not UTF-8 text");
  await pick("change.patch", buffer);
  await expect(box().getByRole("status")).toContainText("This is a diff");
  expect(await submit("Create review")).toMatchObject({ kind: "code", content: buffer.toString() });
});

test("a pasted link says what it holds, or that it is cut", async () => {
  const payload = { p: "# Linked\n\nShip it today.", a: [["C", "today", "Why?", "Noor"]] };
  const link = encodeLink(payload, "https://share.plannotator.ai");
  await openHome();
  await box().getByRole("textbox").fill(link.slice(0, -20));
  await expect(box().getByRole("alert")).toContainText(/cut/);
  await box().getByRole("textbox").fill(`<${link}>`);
  await expect(box().getByRole("status")).toContainText("1 note by Noor");
  expect(await submit("Import")).toMatchObject({ content: payload.p });
});

test("the page keeps up: unread marks, requests, and a waiting agent on top", async () => {
  await openHome();
  const { id } = await mina.api("POST /reviews", { content: "# From Mina" });
  await mina.api("POST /reviews/:id/reviewers", { id, emails: [ada.email] });
  await expect(row("From Mina")).toContainText("Waiting for you");
  await expect(row("From Mina").getByRole("img", { name: "Unread" })).toBeVisible();
  await choose("From Mina", "Mark as read");
  await expect(row("From Mina").getByRole("img", { name: "Unread" })).toBeHidden();

  const { token } = await ada.api("POST /tokens", { name: "Claude", kind: "agent" });
  const agent = createClient(process.env.E2E_URL, token);
  const plan = await agent("POST /reviews", { content: "# From the agent", project: "shop" });
  const decision = agent("GET /reviews/:id/decision", { id: plan.id, wait: 100 });
  const urgent = page.getByRole("region", { name: "An agent is waiting for your decision" });
  await expect(urgent).toContainText("From the agent");
  await expect(page.getByRole("radio", { name: "Waiting for me 2" })).toBeVisible();
  await expectAccessible(page);

  await ada.api("POST /reviews/:id/verdicts", { id: plan.id, version: 1, verdict: "approve" });
  await decision;
  await expect(urgent).toBeHidden();
  await expect(row("From the agent")).toContainText("Approved");
});

test("search opens at the hit, and Back returns to the results", async () => {
  const filler = "A paragraph of filler.\n\n".repeat(200);
  await ada.api("POST /reviews", { content: `# Long\n\n${filler}마지막에 캐시를 비운다.` });
  await openHome();
  await page.keyboard.press("/");
  await page.keyboard.insertText("캐시");
  await expect(row("Long").locator("mark")).toHaveText("캐시");
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(1);
  await row("Long").getByRole("link").click();
  await expect(page.getByText("마지막에 캐시를 비운다.")).toBeInViewport();
  await page.goBack();
  await expect(page.getByRole("searchbox")).toHaveValue("캐시");
  await expect(row("Long").locator("mark")).toBeVisible();
});

test("tags, the timeline, the archive and the bin", async () => {
  const { id } = await ada.api("POST /reviews", { content: "# Tidy me" });
  const annotations = [{ type: "GLOBAL_COMMENT", text: "Looks fine" }];
  await mina.api("POST /reviews/:id/annotations", { id, annotations });
  await openHome();
  await choose("Tidy me", "Title and tags");
  await page.getByRole("textbox", { name: "Tags" }).fill("Infra, q3");
  await page.keyboard.press("Enter");
  await row("Tidy me").getByRole("button", { name: "#infra" }).click();
  await expect(page.getByRole("main").getByRole("listitem")).toHaveCount(1);

  await choose("Tidy me", "Timeline");
  await expect(page.getByRole("dialog").getByRole("listitem")).toContainText([
    "Mina added a general commentLooks fine",
    "Ada created the review",
  ]);
  await expectAccessible(page);
  await page.getByRole("button", { name: "Erase for good" }).click();
  await page.getByRole("button", { name: "Erase", exact: true }).click();
  await expect(page.getByRole("dialog")).toContainText("general commentIt was erased.");
  await page.keyboard.press("Escape");

  await choose("Tidy me", "Archive");
  await expect(row("Tidy me")).toBeHidden();
  await view("Archive");
  await choose("Tidy me", "Move to the bin");
  await expect(row("Tidy me")).toBeHidden();
  await page
    .getByRole("listitem")
    .filter({ hasText: "Moved to the bin" })
    .getByText("Undo")
    .click();
  await choose("Tidy me", "Move to the bin");
  await view("Bin");
  await page.getByRole("button", { name: "Empty the bin" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Erase for good" }).click();
  await expect(row("Tidy me")).toBeHidden();
  await expect(ada.api("POST /reviews/:id/restore", { id })).rejects.toThrow("no such review");
});

test("a long list has pages", async () => {
  for (let n = 1; n <= 31; n++)
    await mina.api("POST /reviews", { content: `# Number ${n}.`, project: "many" });
  await openHome();
  await page.getByRole("button", { name: "Project", exact: true }).click();
  await page.getByRole("menuitemcheckbox", { name: "many" }).click();
  await page.getByRole("button", { name: "Older" }).click();
  await expect(page.getByRole("main").getByRole("listitem")).toContainText(["Number 1."]);
  await page.getByRole("button", { name: "Newer" }).click();
  await expect(row("Number 31.")).toBeVisible();
});
