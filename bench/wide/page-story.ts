/** A review's life in a browser. Each step ends when the person sees its result. */
import { chromium } from "@playwright/test";
import { signIn } from "@/e2e/support/people";
import { openReview } from "@/e2e/support/review";
import { findChromium } from "@/scripts/chromium";
import type { Input } from "./inputs";
import type { Stage } from "./stories";

export async function page({ server: { api, url }, step }: Stage, input: Input) {
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
  });
  const page = await browser.newPage({ baseURL: url, viewport: { width: 1440, height: 900 } });
  await page.context().grantPermissions(["clipboard-write"]);
  await signIn(page);
  // Playwright's locators walk the whole page and retry slowly, which would be most of the time.
  const shows = (selector, text = "") =>
    page.waitForFunction(
      ([selector, text]) => document.querySelector(selector)?.textContent.includes(text),
      [selector, text],
    );
  const open = (name, path) => step(name, () => openReview(page, path));
  async function dialog(name, key, part, text?) {
    await step(name, () =>
      page.keyboard.press(key).then(() => shows(`[role=dialog] ${part}`, text)),
    );
    await page.keyboard.press("Escape");
    await page.waitForFunction(() => !document.querySelector("[role=dialog]"));
  }

  await page.goto("/", { waitUntil: "networkidle" });
  await page.locator("form textarea").focus();
  await page.evaluate((text) => navigator.clipboard.writeText(text), input.content);
  await step("Paste", () =>
    page.keyboard.press("Control+v").then(() => shows("form [role=status]", "This is")),
  );
  await step("Create", async () => {
    await page.locator("form button[type=submit]").dispatchEvent("click");
    await page.waitForFunction(() => performance.getEntriesByName("planroom:ready").length);
  });
  const id = page.url().split("/r/")[1];
  await step("Receive all notes", async () => {
    await api("POST /reviews/:id/annotations", { id, annotations: input.notes });
    await shows("[data-thread]");
  });

  await open("Open", `/r/${id}`);
  await dialog("Timeline", "H", "li");
  await dialog("Share link", "L", "input[value^=http]");
  await dialog("Feedback", "F", "", "Note 1");
  await api("POST /reviews/:id/versions", { id, content: input.revised });
  await open("Open with carried notes", `/r/${id}`);
  await open("Compare", `/r/${id}?v=2&since=1`);
  await step("Search", () =>
    page.goto(`/?q=${encodeURIComponent(input.word)}`).then(() => shows("main li")),
  );
  await browser.close();
}
