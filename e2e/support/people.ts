import { type Browser, expect, type Page } from "@playwright/test";
import { createClient } from "@/lib/api/client";
import { randomId } from "@/lib/model/id";
import { OPERATOR } from "@/test/support/server";

export const PASSWORD = "a long test password";

/** Signs a page's browser in as next-auth's form would, without the cost of loading it. */
export async function signIn(page: Page, { email, password } = OPERATOR, url = "") {
  const { csrfToken } = await (await page.request.get(`${url}/api/auth/csrf`)).json();
  const reply = await page.request.post(`${url}/api/auth/callback/credentials`, {
    form: { email, password, csrfToken },
    maxRedirects: 0,
  });
  expect(reply.headers().location).not.toContain("error");
}

/**
 * A new workspace, so that specs which share a server do not see each other. `join` adds someone
 * with a signed-in `page` in a browser of their own, and an `api` with their personal `token`.
 */
export async function createTeam(browser: Browser, url = process.env.E2E_URL!) {
  const operator = await browser.newPage({ baseURL: url });
  await signIn(operator);
  const made = await operator.request.post("/api/v1/server/workspaces", { data: { name: "Shop" } });
  const admin = await accept("Ada", (await made.json()).url);
  await operator.close();

  async function accept(name: string, invitation: string) {
    const account = {
      name,
      email: `${name.toLowerCase()}.${randomId(6)}@example.com`,
      password: PASSWORD,
    };
    const secret = new URL(invitation).hash.slice(1);
    await createClient(url)("POST /invitations/join", { ...account, secret });
    const page = await (await browser.newContext({ baseURL: url })).newPage();
    await signIn(page, account);
    const data = { name: "Tests", kind: "personal" };
    const { token } = await (await page.request.post("/api/v1/tokens", { data })).json();
    const api = createClient(url, token);
    return { ...account, id: (await api("GET /me", {})).id, page, token, api };
  }

  const join = async (name: string, role = "member") =>
    accept(name, (await admin.api("POST /invitations", { role })).url);
  return { admin, join };
}
