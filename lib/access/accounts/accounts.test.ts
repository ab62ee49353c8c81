import { afterEach, describe, expect, test, vi } from "vitest";
import { all } from "@prisma/orm-postgres/orm-client";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { randomId } from "@/lib/model/id";
import { LIMITS } from "@/lib/model/limits";
import { clientWith } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { addMember, createTeam } from "@/test/support/people";
import { startMailbox } from "@/test/support/smtp";
import { bootstrap } from "../bootstrap";
import { resetLinkFor } from "../password-reset";
import { checkPassword } from "./check-password";
import { hashPassword } from "./passwords";
import { signInThroughProvider } from "./provider-sign-in";

useDatabase();
afterEach(() => vi.unstubAllEnvs());

const stranger = clientWith();
const password = "correct horse";
const secretOf = (url) => new URL(url).hash.slice(1);
const signsIn = async (email, tried = password) =>
  (await checkPassword({ email, password: tried }, randomId())) !== null;

async function someone(fields = {}) {
  const { workspaceId } = await createTeam();
  const passwordHash = await hashPassword(password);
  return addMember(workspaceId, "Pat", "member", { passwordHash, ...fields });
}

describe("the first account", () => {
  afterEach(() => db().User.where(all()).deleteAndCount());

  test("needs the set-up link, which works for one person", async () => {
    const secret = secretOf((await bootstrap()).setupUrl);
    const setUp = (name, given) =>
      stranger.request("POST", "/setup", {
        secret: given,
        name,
        email: `${name}@x.test`,
        password,
      });

    expect((await setUp("guess", "wrong")).status).toBe(403);
    const replies = await Promise.all([setUp("one", secret), setUp("two", secret)]);
    expect(replies.map(({ status }) => status).sort()).toEqual([204, 410]);
    expect(await db().User.all()).toMatchObject([{ operator: true }]);
    expect(await bootstrap()).toEqual({});
  });

  test("comes from PLANROOM_INIT_*, on an empty database only", async () => {
    const token = "t".repeat(32);
    vi.stubEnv("PLANROOM_INIT_EMAIL", "Op@Example.com");
    vi.stubEnv("PLANROOM_INIT_PASSWORD", password);
    vi.stubEnv("PLANROOM_INIT_TOKEN", token);
    await Promise.all([bootstrap(), bootstrap()]);
    vi.stubEnv("PLANROOM_INIT_PASSWORD", "changed later");
    await bootstrap();

    const me = await clientWith({ authorization: `Bearer ${token}` }).api("GET /me");
    expect(me).toMatchObject({ kind: "user", workspace: { role: "admin" } });
    expect(await signsIn("op@example.com")).toBe(true);
    expect(JSON.stringify(await db().Token.all())).not.toContain(token);
  });
});

describe("passwords", () => {
  test("guesses are throttled alike whether or not the account exists", async () => {
    const { email } = await someone();
    for (const target of [email, "nobody@example.com"]) {
      const guesses = Array.from({ length: LIMITS.signInsPerQuarterHour.account + 2 }, () =>
        signsIn(target, "wrong"),
      );
      const results = await Promise.allSettled(guesses);
      expect(results.filter(({ status }) => status === "rejected")).toHaveLength(2);
    }
    await expect(signsIn(email)).rejects.toMatchObject({ code: "rate-limited" });

    await db()
      .Attempt.where(all())
      .updateAndCount({ expiresAt: new Date(0) });
    expect(await signsIn(email)).toBe(true);
  });

  test("signing in rightly is never throttled", async () => {
    const { email } = await someone();
    for (let i = 0; i <= LIMITS.signInsPerQuarterHour.account; i++)
      expect(await signsIn(email)).toBe(true);
  });

  test("a change needs the current one, and signs out the other devices", async () => {
    const pat = await someone();
    const [here, there] = [await pat.browser(), await pat.browser()];
    const change = (currentPassword) =>
      here.api("PUT /profile/password", { currentPassword, password: "caf\u00e9 au lait" });

    await expect(change("wrong")).rejects.toThrow("current password is wrong");
    await change(password);
    expect(await signsIn(pat.email, "cafe\u0301 au lait")).toBe(true);
    expect((await here.api("GET /sign-ins")).signIns).toMatchObject([{ current: true }]);
    expect((await there.request("GET", "/me")).status).toBe(401);
  });

  test("a reset link works once and in time, and ends every sign-in", async () => {
    const pat = await someone();
    const browser = await pat.browser();
    const use = (url) =>
      stranger.api("POST /password-resets/use", { secret: secretOf(url), password: "a new one" });

    const late = await resetLinkFor(pat.email);
    await db()
      .PasswordReset.where(all())
      .updateAndCount({ expiresAt: new Date(0) });
    await expect(use(late)).rejects.toMatchObject({ code: "gone" });

    const link = await resetLinkFor(pat.email.toUpperCase());
    expect(await use(link)).toEqual({ email: pat.email });
    await expect(use(link)).rejects.toMatchObject({ code: "gone" });
    expect([await signsIn(pat.email), await signsIn(pat.email, "a new one")]).toEqual([
      false,
      true,
    ]);
    expect((await browser.request("GET", "/me")).status).toBe(401);
  });

  test("a reset by e-mail tells nobody who has an account, and trusts no Host header", async () => {
    const mailbox = await startMailbox();
    const pat = await someone();
    const { api } = clientWith({ host: "elsewhere.test" });
    expect(await api("POST /password-resets", { email: "nobody@example.com" })).toBeNull();
    expect(await api("POST /password-resets", { email: pat.email })).toBeNull();

    await vi.waitFor(() => expect(mailbox.messages).toHaveLength(1), 20_000);
    const [link] = mailbox.messages[0].text.match(/http:\/\/127\.0\.0\.1:\d+\/reset#\w+/);
    await api("POST /password-resets/use", { secret: secretOf(link), password: "a new one" });
    const user = await db().User.first({ id: pat.id });
    expect(user.emailVerified).toBe(true);
  });
});

test("sign-up is closed until an operator opens it, and shows nobody else's workspace", async () => {
  const operator = await (await someone({ operator: true })).browser();
  const account = { name: "Nia", email: "nia@example.com", password };
  await expect(stranger.api("POST /sign-up", account)).rejects.toMatchObject({ code: "forbidden" });

  await operator.api("PUT /server/sign-up", { open: true });
  await stranger.api("POST /sign-up", account);
  await operator.api("PUT /server/sign-up", { open: false });
  const { id: userId } = await db().User.first({ email: account.email });
  const { workspaceId } = await db().Membership.first({ userId });
  expect(await db().Membership.where({ workspaceId }).all()).toMatchObject([{ role: "admin" }]);
});

describe("a provider", () => {
  const vouch = (email, verified = true, subject = randomId()) => ({
    provider: "oidc",
    subject,
    name: "Sam",
    email,
    verified,
  });
  const rolesOf = async (userId) =>
    (await db().Membership.where({ userId }).all()).map(({ role }) => role);

  test("is no way round invitations", async () => {
    const { admin } = await createTeam();
    const sam = vouch("sam@one.test");
    expect(await signInThroughProvider(sam, { invitation: "made up" })).toEqual({
      refused: "uninvited",
    });
    expect(await count(db().User.where({ email: sam.email }))).toBe(0);

    const { url } = await admin.api("POST /invitations", { role: "viewer" });
    const { userId } = await signInThroughProvider(sam, { invitation: secretOf(url) });
    expect(await rolesOf(userId)).toEqual(["viewer"]);
    expect(await signInThroughProvider(sam, {})).toEqual({ userId });
  });

  test("admits a workspace's domain when verified, and does not bring back someone removed", async () => {
    const { workspaceId, admin } = await createTeam();
    const domains = ["@Two.test"];
    await expect(admin.api("PATCH /workspace", { domains })).rejects.toThrow("your own address");
    const local = { email: "lee@two.test", emailVerified: true };
    await (
      await addMember(workspaceId, "Lee", "admin", local)
    ).api("PATCH /workspace", { domains });

    for (const outsider of [vouch("sam@two.test", false), vouch("sam@not-two.test")])
      expect(await signInThroughProvider(outsider, {})).toEqual({ refused: "uninvited" });
    const sam = vouch("sam@two.test");
    const { userId } = await signInThroughProvider(sam, {});
    expect(await rolesOf(userId)).toEqual(["member"]);

    await admin.api("DELETE /members/:id", { id: userId });
    await signInThroughProvider(sam, {});
    expect(await rolesOf(userId)).toEqual([]);
  });

  test("links by address only when both sides have proven it", async () => {
    const [proven, typed] = [await someone({ emailVerified: true }), await someone()];
    const attempt = (...args) => signInThroughProvider(vouch(...args), {});
    expect(await attempt(proven.email, false)).toEqual({ refused: "uninvited" });
    expect(await attempt(typed.email)).toEqual({ refused: "unlinked" });
    expect(await attempt(proven.email)).toEqual({ userId: proven.id });
  });

  test("connects to whoever is signed in, unless it is someone else's", async () => {
    const [pat, other] = [await someone(), await someone()];
    const identity = vouch("pat@elsewhere.test", false);
    expect(await signInThroughProvider(identity, { userId: pat.id })).toEqual({ userId: pat.id });
    expect(await signInThroughProvider(identity, { userId: other.id })).toEqual({
      refused: "taken",
    });
    expect(await signInThroughProvider(identity, {})).toEqual({ userId: pat.id });
  });
});

describe("tokens", () => {
  test("show their last use, and stop at once when revoked", async () => {
    const { member, admin } = await createTeam();
    const { id, token } = await member.api("POST /tokens", { name: "CI", kind: "agent" });
    const listed = async () => (await member.api("GET /tokens")).tokens.find((t) => t.id === id);
    const agent = clientWith({ authorization: `Bearer ${token}` });

    expect((await listed()).lastUsedAt).toBeNull();
    expect(await agent.api("GET /me")).toMatchObject({ kind: "agent", name: "CI" });
    expect((await listed()).lastUsedAt).not.toBeNull();

    await expect(admin.api("DELETE /tokens/:id", { id })).rejects.toMatchObject({
      code: "not-found",
    });
    await member.api("DELETE /tokens/:id", { id });
    await expect(agent.api("GET /me")).rejects.toThrow("planroom login");
  });

  test("a device login gives one agent token, once its code is confirmed", async () => {
    const browser = await (await createTeam()).member.browser();
    const { deviceCode, userCode } = await stranger.api("POST /device-logins", { name: "laptop" });
    const claim = () => stranger.api("POST /device-logins/claim", { deviceCode });
    expect(await claim()).toBeNull();

    const typed = ` ${userCode.toLowerCase().replace("-", " ")}`;
    await browser.api("PUT /device-logins/:userCode", { userCode: typed, approve: true });
    const { token, ...rest } = await claim();
    expect(rest).toEqual({ user: "Mina", workspace: "Test team" });
    const me = await clientWith({ authorization: `Bearer ${token}` }).api("GET /me");
    expect(me).toMatchObject({ kind: "agent", name: "laptop" });
    await expect(claim()).rejects.toMatchObject({ code: "gone" });
  });

  test("a declined device login gives nothing", async () => {
    const browser = await (await createTeam()).member.browser();
    const { deviceCode, userCode } = await stranger.api("POST /device-logins", { name: "laptop" });
    await browser.api("PUT /device-logins/:userCode", { userCode, approve: false });
    await expect(stranger.api("POST /device-logins/claim", { deviceCode })).rejects.toThrow(
      "declined",
    );
  });
});
