import { expect, test } from "@playwright/test";
import { freePort } from "@/test/support/free-port";
import { startServer } from "@/test/support/server";
import { dataOf } from "@/test/support/share-links";
import { expectAccessible } from "./support/axe";
import { startOidcProvider } from "./support/oidc";
import { PASSWORD } from "./support/people";

// One story on a server of its own, from an empty database, over plain HTTP on a LAN name.
test.describe.configure({ mode: "serial" });

const data = dataOf({ p: "# A private plan\n\nKeep it in the browser.", a: [] });
let server, oidc, url, operator;

test.beforeAll(async () => {
  const PORT = String(await freePort());
  url = `http://planroom.test:${PORT}`;
  oidc = await startOidcProvider(url);
  const empty = { PLANROOM_INIT_EMAIL: "", PLANROOM_INIT_PASSWORD: "", PLANROOM_INIT_TOKEN: "" };
  server = await startServer({ pages: true, env: { PORT, ...empty, ...oidc.env } });
});

test.afterAll(async () => {
  oidc.close();
  await server.close();
});

/** A new browser that has opened a share link, and fails if the link's data ever leaves it. */
async function arriveWithLink(browser) {
  const context = await browser.newContext({ baseURL: url });
  context.on("request", (request) => {
    const sent = [request.url().split("#")[0], request.postData(), request.headers().referer];
    expect(sent.join(" ")).not.toContain(data.slice(0, 24));
  });
  const page = await context.newPage();
  await page.goto(`/#${data}`);
  await expect(page.getByText("Sign in to import it")).toBeVisible();
  return page;
}

async function expectOfferToImport(page) {
  await expect(page.getByRole("dialog")).toContainText("A private plan");
  await page.getByRole("button", { name: "Cancel" }).click();
}

async function submit(page, button, fields) {
  for (const [label, value] of Object.entries(fields))
    await page.getByLabel(label, { exact: true }).fill(value);
  await page.getByRole("button", { name: button, exact: true }).click();
}

async function invite() {
  await operator.getByRole("button", { name: "Invite", exact: true }).click();
  await expect(operator.getByText("Teammates cannot reach this server yet")).toBeVisible();
  await operator.getByRole("button", { name: "Create link" }).click();
  const link = await operator.getByLabel("Invitation link").inputValue();
  await operator.keyboard.press("Escape");
  return link;
}

test("the set-up link makes the first account, and a share link survives it", async ({
  browser,
}) => {
  const first = await arriveWithLink(browser);
  await expect(first.getByText("no accounts yet")).toBeVisible();
  await expectAccessible(first);

  await expect.poll(server.output).toContain("/setup#");
  const [path] = server.output().match(/\/setup#\S+/);
  operator = await first.context().newPage();
  await operator.goto(path);
  await submit(operator, "Create account", {
    Name: "Olive",
    Email: "olive@example.com",
    Password: PASSWORD,
  });
  await expectOfferToImport(operator);

  await first.goto(path);
  await expect(first.getByRole("heading")).toHaveText("Planroom is set up already");
});

test("an invitation admits one person, and a share link survives joining", async ({ browser }) => {
  const link = await invite();
  const page = await arriveWithLink(browser);
  await page.goto(`${link}.`);
  await expect(page.getByRole("heading")).toHaveText("Join Olive's workspace");
  await expectAccessible(page);
  await submit(page, "Join", { Name: "Mina", Email: "mina@example.com", Password: PASSWORD });
  await expectOfferToImport(page);

  await page.goto(link);
  await expect(page.getByText("This invitation was used")).toBeVisible();
  expect(server.output()).not.toContain(new URL(link).hash.slice(1));
});

test("signing in keeps a share link, and signing out warns before it clears drafts", async ({
  browser,
}) => {
  const page = await arriveWithLink(browser);
  await submit(page, "Sign in", { Email: "Mina@example.com", Password: "not the password" });
  await expect(page.getByText("The email or password is wrong.")).toBeVisible();
  await submit(page, "Sign in", { Password: PASSWORD });
  await expectOfferToImport(page);
  const cookies = await page.context().cookies();

  await page.evaluate(() => localStorage.setItem("planroom:draft:x", "Half a thought"));
  await page.getByRole("button", { name: "Account of Mina" }).click();
  await page.getByRole("menuitem", { name: "Sign out" }).click();
  await page
    .getByRole("dialog", { name: "unsaved notes" })
    .getByRole("button", { name: "Sign out" })
    .click();
  await page.waitForURL("/login");
  expect(await page.evaluate(() => localStorage.length)).toBe(0);

  // The sign-in has ended on the server too, and `next` leads to no other site.
  await page.context().addCookies(cookies);
  await page.goto("/login?next=//elsewhere.invalid/");
  await submit(page, "Sign in", { Email: "mina@example.com", Password: PASSWORD });
  await page.waitForURL("/");
});

test("an OIDC provider signs in the invited, and nobody else", async ({ browser }) => {
  oidc.person = { sub: "sam", name: "Sam", email: "sam@example.com", email_verified: true };
  const page = await arriveWithLink(browser);
  const provider = page.getByRole("button", { name: "Continue with Company ID" });
  await provider.click();
  await expect(page.getByText("That account has no access here")).toBeVisible();

  await page.goto(await invite());
  await provider.click();
  await expectOfferToImport(page);
  await expect(page.getByRole("button", { name: "Account of Sam" })).toContainText(
    "Olive's workspace",
  );
});

test("someone signed in connects a provider, whatever address it knows them by", async () => {
  oidc.person = { sub: "olive", name: "O.", email: "o@example.org", email_verified: false };
  await operator.goto("/settings/profile");
  await expect(operator.getByText("This device")).toBeVisible();
  await operator.getByRole("button", { name: "Connect" }).click();
  await expect(operator.getByText("Connected")).toBeVisible();
  await expect(operator.getByText("You sign in as olive@example.com")).toBeVisible();
});

test("an operator's reset link lets someone choose a new password", async ({ browser }) => {
  await operator.goto("/settings/server");
  await submit(operator, "Create reset link", { Email: "mina@example.com" });
  const link = await operator.getByLabel("Reset link").inputValue();
  await expectAccessible(operator);

  const page = await browser.newPage();
  await page.goto(link);
  await submit(page, "Save and sign in", { "New password": "another long password" });
  await expect(page.getByRole("button", { name: "Account of Mina" })).toBeVisible();
});
