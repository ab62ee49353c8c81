import { readFile } from "node:fs/promises";
import { expect, type Page, test } from "@playwright/test";
import { png } from "@/test/support/images";
import { fixture, linkTo } from "@/test/support/share-links";
import { expectAccessible } from "./support/axe";
import { createTeam } from "./support/people";

const { url, payload } = fixture("enc-2026-03-tuple-images");
const hash = new URL(url).hash;

let ada;
test.beforeAll(async ({ browser }) => void ({ admin: ada } = await createTeam(browser)));

async function openImported() {
  const { id } = await ada.api("POST /reviews", { shareUrl: url });
  await ada.page.goto(`/r/${id}`);
  await ada.page.waitForFunction(() => performance.getEntriesByName("planroom:ready").length);
  return { id, page: ada.page as Page };
}

async function openDialog(page: Page, name: string) {
  await page.getByRole("button", { name: "Review menu" }).click();
  await page.getByRole("menuitem", { name }).click();
  return page.getByRole("dialog");
}

async function saved(page: Page, click: Promise<void>) {
  const [file] = await Promise.all([page.waitForEvent("download"), click]);
  return readFile(await file.path(), "utf8");
}

test("a link says what it holds, outlasts signing in, and is sent only on import", async ({
  page,
  baseURL,
}) => {
  const sent: string[] = [];
  page.on("request", (request) => sent.push(request.url() + request.postData()));
  await page.goto(`${baseURL!.replace("127.0.0.1", "planroom.test")}/${hash}`);
  await expect(
    page.getByText(/a plan of 9 lines, with 5 notes by 민준-tater.*Sign in/),
  ).toBeVisible();

  await page.getByLabel("Email").fill(ada.email);
  await page.getByLabel("Password").fill(ada.password);
  await page.getByRole("button", { name: "Sign in" }).click();
  const dialog = page.getByRole("dialog", { name: "Import this share link?" });
  await expect(dialog).toContainText("# Plan: Export retries");
  await expectAccessible(page);
  expect(
    sent.filter(
      (text) => text.split("#")[0].includes(hash.slice(1, 40)) || text.includes("shareUrl"),
    ),
  ).toEqual([]);

  await dialog.getByRole("button", { name: "Import" }).click();
  await expect(page.getByText("Ship it after these.")).toBeVisible();
});

test("a cut link says so, and another can be pasted over it", async () => {
  const { page } = ada;
  await page.goto(`/${hash.slice(0, 200)}`);
  await expect(page.getByRole("dialog")).toContainText("cut short");
  await page.goto(`/${hash}`);
  await page.getByRole("button", { name: "Cancel" }).click();
  await expect(page).not.toHaveURL(/#/);
});

test("a short link to our host is offered, and its service is checked", async () => {
  const { page } = ada;
  await page.goto(fixture("short-link").url.replace("https://share.plannotator.ai", ""));
  await page.getByRole("dialog").getByRole("button", { name: "Import" }).click();
  await expect(page.getByRole("dialog")).toContainText(/127\.0\.0\.1:19433.*PLANROOM_PASTE_HOSTS/);
  await page.getByRole("button", { name: "Cancel" }).click();
});

test("merging shows a summary first, and offers a new review for another plan", async () => {
  const { id, page } = await openImported();
  const dialog = await openDialog(page, "Merge a share link");
  async function check(changed) {
    await dialog.getByLabel("Share link").fill(`Mine: <${linkTo({ ...payload, ...changed })}>.`);
    await dialog.getByRole("button", { name: "Continue" }).click();
  }
  await check({ a: [...payload.a, ["C", "with a cursor", "Which page size?", "Bo"]] });
  await expect(dialog).toContainText(/adds 1 note, by Bo.*skipped: 5 notes/);
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Merge", exact: true }).click();
  await expect(page.getByText("Which page size?")).toBeVisible();

  await openDialog(page, "Merge a share link");
  await check({ p: "# Something else" });
  await expect(dialog).toContainText("different plan");
  await dialog.getByRole("button", { name: "Import as a new review" }).click();
  await expect(page).not.toHaveURL(new RegExp(id));
});

test("exports give a link with its length and losses, its file, and Markdown", async () => {
  const { id, page } = await openImported();
  const noise = Array.from({ length: 400 }, (_, n) => ((n + 1) ** 7).toString(36)).join(" ");
  await ada.api("POST /reviews/:id/annotations", {
    id,
    annotations: [{ type: "GLOBAL_COMMENT", text: noise }],
  });
  const dialog = await openDialog(page, "Export a share link");
  await dialog.getByLabel("For Plannotator").check();
  await expect(dialog.getByRole("textbox")).toHaveValue(/^https:\/\/share\.plannotator\.ai\/#/);
  await expect(dialog).toContainText(/\d,\d{3} characters.*too long for Discord.*2 replacements/);
  await expectAccessible(page);
  const file = await saved(page, dialog.getByRole("button", { name: "Save as a file" }).click());
  expect(JSON.parse(file)).toMatchObject({ p: payload.p, g: payload.g });
  await page.keyboard.press("Escape");

  await openDialog(page, "Download");
  await dialog.getByLabel("Include the discussion").check();
  await expectAccessible(page);
  const markdown = await saved(page, dialog.getByRole("button", { name: "Download" }).click());
  expect(markdown).toMatch(/^---\ncreated: [^]*## Discussion/);
});

test("a missing image can be supplied, and images pasted onto the review", async () => {
  const { page } = await openImported();
  const [chooser] = await Promise.all([
    page.waitForEvent("filechooser"),
    page.getByRole("button", { name: "Supply summary" }).click(),
  ]);
  await chooser.setFiles({ name: "any.png", mimeType: "image/png", buffer: png() });
  await page.getByRole("button", { name: "summary", exact: true }).click();
  await expect(page.getByRole("dialog").getByRole("img", { name: "summary" })).toHaveJSProperty(
    "naturalWidth",
    320,
  );
  await expectAccessible(page);
  await page.keyboard.press("Escape");

  const dialog = await openDialog(page, "Images");
  await expect(dialog).toContainText("architecture");
  await dialog.evaluate(
    (element, bytes) => {
      const clipboardData = new DataTransfer();
      clipboardData.items.add(
        new File([new Uint8Array(bytes)], "sketch.png", { type: "image/png" }),
      );
      element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true }));
    },
    [...png()],
  );
  await expect(dialog.getByRole("img", { name: "sketch.png" })).toBeVisible();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Remove sketch.png" }).click();
  await page.getByRole("button", { name: "Remove", exact: true }).click();
  await expect(page.locator("img[alt='sketch.png']")).toHaveCount(0);
});
