import { readdirSync } from "node:fs";
import { expect, test } from "@playwright/test";
import { createClient } from "@/lib/api/client";
import { OPERATOR } from "@/test/support/server";
import { expectAccessible } from "./support/axe";
import { createTeam } from "./support/people";

const OPEN_PAGES = ["/forgot", "/guest", "/join", "/login", "/reset", "/setup", "/p/x"];

let admin, mina;
test.beforeAll(async ({ browser }) => {
  const team = await createTeam(browser);
  admin = team.admin;
  mina = await team.join("Mina");
});
test.afterAll(() => Promise.all([admin, mina].map(({ page }) => page.context().close())));

test("every page but the doors sends a stranger to sign in, under a strict policy", async ({
  request,
}) => {
  const paths = readdirSync("app", { recursive: true })
    .filter((file) => file.endsWith("page.tsx"))
    .map((file) => `/${file.replace(/\/?page\.tsx$/, "").replace(/\[\w+\]/g, "x")}`);
  for (const path of paths) {
    const reply = await request.get(path);
    expect(new URL(reply.url()).pathname).toBe(OPEN_PAGES.includes(path) ? path : "/login");
    const [, nonce] = /script-src 'nonce-([^']+)' 'strict-dynamic';/.exec(
      reply.headers()["content-security-policy"],
    );
    for (const [tag] of (await reply.text()).matchAll(/<script[^>]*>/g))
      expect(tag).toContain(nonce);
  }
});

test("behind an https proxy the session cookie is secure", async ({ baseURL }) => {
  const headers = { "x-forwarded-proto": "https" };
  const csrf = await fetch(`${baseURL}/api/auth/csrf`, { headers });
  const cookie = csrf.headers
    .getSetCookie()
    .map((line) => line.split(";")[0])
    .join("; ");
  const reply = await fetch(`${baseURL}/api/auth/callback/credentials`, {
    method: "POST",
    headers: { ...headers, cookie },
    body: new URLSearchParams({ ...OPERATOR, ...(await csrf.json()) }),
    redirect: "manual",
  });
  expect(reply.headers.getSetCookie()).toContainEqual(
    expect.stringMatching(/^__Host-planroom\.session=.*HttpOnly; Secure; SameSite=Lax/),
  );
});

test("a mention arrives in the inbox live, and leads to its thread", async () => {
  const { page } = mina;
  await page.goto("/inbox");
  await expect(page.getByText("Nothing here yet")).toBeVisible();
  const { id } = await admin.api("POST /reviews", { content: "# Cache\n\nUse Redis." });
  const note = {
    type: "COMMENT",
    originalText: "Redis",
    text: "@Mina is this right?",
    mentions: [mina.id],
  };
  const { annotations } = await admin.api("POST /reviews/:id/annotations", {
    id,
    annotations: [note],
  });

  const item = page.getByRole("link", { name: /Ada mentioned you in Cache.*Unread/ });
  await expect(item).toBeVisible();
  await expectAccessible(page);
  await item.click();
  await page.waitForURL(`/r/${id}?thread=${annotations[0].id}`);
  await expect
    .poll(async () => (await (await page.request.get("/api/v1/inbox")).json()).items[0].read)
    .toBe(true);
});

test("a guest gives a name once, sees one review, and is shut out with the link", async ({
  page: guest,
}) => {
  const { page, api } = admin;
  const { id } = await api("POST /reviews", { content: "# Launch\n\nOn Monday." });
  await page.goto(`/r/${id}`);
  await page.waitForFunction(() => performance.getEntriesByName("planroom:ready").length);
  await page.keyboard.press("Shift+P");
  await page.getByLabel("Teammates").selectOption("named");
  await expect(page.getByRole("button", { name: "Add a person" })).toBeVisible();
  await expect(mina.api("GET /reviews/:id", { id })).rejects.toThrow("no such review");
  await page.getByLabel("Guests can").selectOption("comment");
  await page.getByRole("button", { name: "Create link" }).click();
  const link = await page.getByLabel("Guest link", { exact: true }).inputValue();
  await expectAccessible(page);

  await guest.goto(link);
  await guest.getByLabel("Name").fill("Gus");
  await guest.getByRole("button", { name: "Open the review" }).click();
  await expect(guest.getByText("On Monday.")).toBeVisible();
  await guest.goto("/");
  await guest.waitForURL("/login");
  await guest.goto(link);
  await expect(guest.getByText("On Monday.")).toBeVisible();

  await page.getByRole("button", { name: "Revoke" }).click();
  await page
    .getByRole("dialog", { name: "Revoke this guest link?" })
    .getByRole("button", { name: "Revoke" })
    .click();
  await expect(page.getByText("Link to comment")).toBeHidden();
  await guest.goto(link);
  await expect(guest.getByText("This guest link was revoked")).toBeVisible();
});

test("a terminal's login is confirmed in the browser, and its token can be revoked", async ({
  baseURL,
}) => {
  const { page } = mina;
  const terminal = createClient(baseURL);
  const { url, userCode, deviceCode } = await terminal(
    "POST /device-logins",
    { name: "laptop" },
    { headers: { "x-planroom-address": "forged" } },
  );
  await page.goto(url);
  await expect(page.getByText(userCode)).toBeVisible();
  await expect(page.getByText("laptop, at 127.0.0.1")).toBeVisible();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Approve" }).click();
  await expect(page.getByText("return to your terminal")).toBeVisible();
  const agent = createClient(
    baseURL,
    (await terminal("POST /device-logins/claim", { deviceCode })).token,
  );
  expect(await agent("GET /me", {})).toMatchObject({ kind: "agent" });

  await page.goto("/settings/tokens");
  const row = page.getByRole("listitem").filter({ hasText: "laptop" });
  await expect(row).toContainText("Last used");
  await expectAccessible(page);
  await row.getByRole("button", { name: "Revoke" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Revoke" }).click();
  await expect(page.getByText("laptop")).toHaveCount(0);
  await expect(agent("GET /me", {})).rejects.toThrow("revoked");
});

test("an admin sets the workspace's rules and people", async () => {
  const { page, api } = admin;
  await page.goto("/settings/workspace");
  await page.getByLabel("Required approvals").fill("2");
  await page.getByLabel("Labels").fill("Needs tests\n\nToo risky ");
  await page.getByRole("button", { name: "Save" }).click();
  await expect
    .poll(() => api("GET /workspace", {}))
    .toMatchObject({ requiredApprovals: 2, labels: ["Needs tests", "Too risky"] });

  await page.getByLabel("Project").fill("shop");
  await page.getByRole("button", { name: "Add project" }).click();
  await page.getByRole("button", { name: "Add a reviewer" }).click();
  await page.getByRole("menuitemcheckbox", { name: /^Mina/ }).click();
  await expect(page.getByRole("button", { name: "Remove Mina" })).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("link", { name: "People" }).click();
  await page.getByLabel("Role of Ada").selectOption("member");
  await expect(page.getByText("A workspace needs an admin")).toBeVisible();
  await page.getByLabel("Role of Mina").selectOption("viewer");
  await expect.poll(async () => (await mina.api("GET /workspace", {})).role).toBe("viewer");

  await page.getByRole("link", { name: "Profile" }).click();
  await expect(page.getByText("This device")).toBeVisible();
  await expectAccessible(page);
});
