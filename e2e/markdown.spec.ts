import { readFileSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createClient } from "@/lib/api/client";
import { OPERATOR } from "@/test/support/server";
import { expectAccessible } from "./support/axe";
import { signIn } from "./support/people";

const PLAN = readFileSync("test/fixtures/markdown/every-kind.md", "utf8");
const PIXEL =
  "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";

const api = (name, input) => createClient(process.env.E2E_URL, OPERATOR.token)(name, input);

test.beforeEach(({ page }) => signIn(page));

async function open(page, id, query = "") {
  await page.goto(`/r/${id}${query}`);
  await page.waitForFunction(() => performance.getEntriesByName("planroom:ready").length);
}

/** Answers for every other host, and lists what was asked of them. */
async function otherHosts(page) {
  const asked = [];
  await page.route(
    (url) => url.origin !== new URL(process.env.E2E_URL).origin,
    (route) => {
      asked.push(route.request().url());
      return route.fulfill({ contentType: "image/png", body: Buffer.from(PIXEL, "base64") });
    },
  );
  return asked;
}

test("a plan draws its diagram, and loads a remote image only on a click", async ({ page }) => {
  const asked = await otherHosts(page);
  await open(page, (await api("POST /reviews", { content: PLAN })).id);
  const plan = page.locator(".plan");
  await expect(plan.locator(".diagram svg")).toContainText("Job queue");
  await expectAccessible(page);
  expect(asked).toEqual([]);

  await plan.getByRole("button", { name: "Load image from images.example.com" }).click();
  await expect(plan.locator(".image img")).toBeVisible();
  expect(asked).toEqual(["https://images.example.com/depth.png"]);
});

test("a diagram reaches no other host, and a broken one shows its source", async ({ page }) => {
  const asked = await otherHosts(page);
  const diagrams = [
    'flowchart LR\n  A@{ img: "https://far.example/1.png" }',
    "flowchart LR\n  A[\"<img src='https://far.example/2.png'>\"]",
    "flowchart LR\n  A\n  style A fill:url(https://far.example/3.svg#a),cursor:url(https://far.example/4.png)",
    '%%{init: {"securityLevel": "loose", "themeCSS": "* {background: url(https://far.example/5.png)}"}}%%\nflowchart LR\n  A@{ img: "https://far.example/6.png" }',
    "no such diagram",
  ];
  const content = diagrams.map((text) => `\`\`\`mermaid\n${text}\n\`\`\``).join("\n\n");
  await open(page, (await api("POST /reviews", { content })).id);
  await expect(page.locator(".diagram")).toHaveCount(diagrams.length);
  await expect(page.locator("pre").last()).toContainText(/cannot be drawn.*no such diagram$/s);
  await page.screenshot();
  expect(asked).toEqual([]);
});

test("the editor keeps its text through a conflict, and the changes can be read", async ({
  page,
}) => {
  const { id } = await api("POST /reviews", { content: "# Plan\r\n\r\nRetry three times.\r\n" });
  await open(page, id);
  await page.keyboard.press("Shift+N");
  const editor = page.getByRole("textbox", { name: "Markdown" });
  await expect(editor).toBeFocused();
  await editor.press("ControlOrMeta+End");
  await editor.pressSequentially("Then stop.");

  await api("POST /reviews/:id/versions", { id, content: "# Plan\r\n\r\nRetry five times.\r\n" });
  await expect(page.getByText("Version 2 was added after you began")).toBeVisible();
  await expectAccessible(page);
  await open(page, id);
  await page.keyboard.press("Shift+N");
  await expect(editor).toContainText("Then stop.");
  await page.getByRole("button", { name: "Add version 3 anyway" }).click();
  await expect(page.locator(".plan")).toContainText("Then stop.");
  expect((await api("GET /reviews/:id", { id })).content).toBe(
    "# Plan\r\n\r\nRetry three times.\r\nThen stop.",
  );

  await open(page, id, "?v=3&since=2");
  await expect(page.locator(".plan del")).toHaveText(["five"]);
  await expect(page.locator(".plan ins")).toHaveText(["three", " Then stop."]);
  await page.getByRole("button", { name: "Source diff" }).click();
  await expect(page.getByRole("dialog")).toContainText("2 lines added, 1 removed");
  await expect(page.getByRole("dialog").locator("ins")).toHaveText(["three"]);
  await expectAccessible(page);
});

test("an uploaded file becomes a version exactly as it is", async ({ page }) => {
  const { id } = await api("POST /reviews", { content: "# Plan\n" });
  const content = "\uFEFF# 계획\r\n\nmixed line ends\r";
  await open(page, id);
  await page.keyboard.press("Shift+N");
  const chooser = page.waitForEvent("filechooser");
  await page.getByRole("button", { name: "Upload a file" }).click();
  await (
    await chooser
  ).setFiles({ name: "plan.md", mimeType: "text/markdown", buffer: Buffer.from(content) });
  await page.getByRole("button", { name: "Add version 2" }).click();
  await expect(page.locator(".plan h1")).toHaveText("계획");
  expect((await api("GET /reviews/:id", { id })).content).toBe(content);
});

test("the owner settles a conflict and accepts the other edits together", async ({ page }) => {
  const { id } = await api("POST /reviews", {
    content: "1. Drop the **old table** now\n2. Wait\n3. Ship\n",
  });
  const annotations = [
    { type: "DELETION", originalText: "table now" },
    { type: "REPLACEMENT", originalText: "old table", text: "view" },
    { type: "DELETION", originalText: "Wait" },
    { type: "INSERTION", originalText: "Ship", text: " it" },
  ];
  await api("POST /reviews/:id/annotations", { id, annotations });
  await open(page, id);
  await page.keyboard.press("Shift+A");
  const dialog = page.getByRole("dialog");
  await expect(dialog.getByText("Conflict: it overlaps")).toHaveCount(2);
  await expect(dialog.getByRole("button", { name: "Accept 4 edits" })).toBeDisabled();
  await expectAccessible(page);

  await dialog.getByRole("checkbox", { name: /view/ }).uncheck();
  await dialog.getByRole("button", { name: "Accept 3 edits" }).click();
  await page.waitForURL(/v=2&since=1/);
  expect((await api("GET /reviews/:id", { id })).content).toBe("1. Drop the **old**\n2. Ship it\n");
});
