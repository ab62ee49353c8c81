import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { randomId } from "@/lib/model/id";
import { clientWith } from "@/test/support/api";
import { useDatabase } from "@/test/support/database";
import { addMember, createTeam } from "@/test/support/people";

useDatabase();

const stranger = clientWith();
const secretOf = (url) => new URL(url).hash.slice(1);
const statusOf = async (who, path) => (await who.request("GET", path)).status;
const submit = async (who, extra = {}) =>
  (await who.api("POST /reviews", { content: "# Plan\n\nDo it.", ...extra })).id;
const reviewersOf = async (reviewId) =>
  (await db().Reviewer.where({ reviewId }).all()).map(({ userId }) => userId);

const join = (url, email = `${randomId()}@example.com`, password = "correct horse") =>
  stranger.api("POST /invitations/join", { secret: secretOf(url), name: "Nia", email, password });

describe("an invitation", () => {
  test("admits one person, even if two come at once", async () => {
    const { admin } = await createTeam();
    const { url } = await admin.api("POST /invitations", { role: "viewer" });
    const results = await Promise.allSettled([join(url), join(url)]);
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    const { members } = await admin.api("GET /members");
    expect(members.filter(({ name }) => name === "Nia")).toMatchObject([{ role: "viewer" }]);
  });

  test("that is reusable works until it is revoked or expires", async () => {
    const { admin } = await createTeam();
    const revoked = await admin.api("POST /invitations", { reusable: true });
    const expired = await admin.api("POST /invitations", { reusable: true });
    await join(revoked.url);
    await join(revoked.url);

    await admin.api("DELETE /invitations/:id", revoked);
    await db()
      .Invitation.where({ id: expired.id })
      .updateAndCount({ expiresAt: new Date(0) });
    for (const { url } of [revoked, expired])
      await expect(join(url)).rejects.toMatchObject({ code: "gone" });
    expect(await admin.api("GET /invitations")).toEqual({ invitations: [] });
  });

  test("brings an existing account only with its password", async () => {
    const [first, second] = [await createTeam(), await createTeam()];
    const email = "both@example.com";
    await join((await first.admin.api("POST /invitations")).url, email);
    const { url } = await second.admin.api("POST /invitations");

    await expect(join(url, email, "another password")).rejects.toMatchObject({ code: "conflict" });
    await join(url, " Both@Example.com ");
    expect(await count(db().Membership.where(({ user }) => user.some({ email })))).toBe(2);
  });

  test("changes no member's role, and is not spent by them", async () => {
    const { admin, viewer } = await createTeam();
    const { url } = await admin.api("POST /invitations", { role: "admin" });
    await (await viewer.browser()).api("POST /invitations/accept", { secret: secretOf(url) });
    expect((await viewer.api("GET /workspace")).role).toBe("viewer");
    await join(url);
  });
});

test("a browser reaches all of its user's workspaces, a token only its own", async () => {
  const [home, away] = [await createTeam(), await createTeam()];
  const [id, browser] = [await submit(away.owner), await home.member.browser()];
  const { url } = await away.admin.api("POST /invitations");
  await browser.api("POST /invitations/accept", { secret: secretOf(url) });

  for (const { workspaceId } of [away, home]) {
    await browser.api("POST /workspaces/:id/open", { id: workspaceId });
    expect((await browser.api("GET /workspace")).id).toBe(workspaceId);
  }
  expect(await statusOf(browser, `/reviews/${id}`)).toBe(200);
  expect(await statusOf(home.member, `/reviews/${id}`)).toBe(404);
});

describe("members", () => {
  test("the last admin can neither leave nor step down, nor can two at once", async () => {
    const { workspaceId, admin } = await createTeam();
    const stepDown = (who) => who.api("PATCH /members/:id", { id: who.id, role: "member" });
    await expect(admin.api("DELETE /members/:id", admin)).rejects.toThrow("needs an admin");
    await expect(stepDown(admin)).rejects.toThrow("needs an admin");

    const second = await addMember(workspaceId, "Abe", "admin");
    await Promise.allSettled([stepDown(admin), stepDown(second)]);
    expect(await count(db().Membership.where({ workspaceId, role: "admin" }))).toBe(1);
  });

  test("someone removed leaves their notes, and keeps no way back", async () => {
    const { workspaceId, admin, owner } = await createTeam();
    const leaver = await addMember(workspaceId, "Lev", "admin");
    const id = await submit(owner);
    const annotations = [{ type: "GLOBAL_COMMENT", text: "Mine" }];
    await leaver.api("POST /reviews/:id/annotations", { id, annotations });
    await owner.api("POST /reviews/:id/reviewers", { id, emails: [leaver.email] });
    const invitation = await leaver.api("POST /invitations", { role: "admin" });
    const guestLink = await leaver.api("POST /reviews/:id/guest-links", { id });
    const browser = await leaver.browser();

    await admin.api("DELETE /members/:id", { id: leaver.id });
    expect(await statusOf(leaver, `/reviews/${id}`)).toBe(401);
    expect(await statusOf(browser, `/reviews/${id}`)).toBe(404);
    await expect(join(invitation.url)).rejects.toMatchObject({ code: "gone" });
    await expect(
      stranger.api("POST /guests", { secret: secretOf(guestLink.url), name: "Lev" }),
    ).rejects.toMatchObject({ code: "gone" });
    expect(await reviewersOf(id)).toEqual([]);
    expect(await owner.api("GET /reviews/:id/annotations", { id })).toMatchObject({
      annotations: [{ text: "Mine", authorName: "Lev" }],
    });
  });

  test("an owner who becomes a viewer only reads, and so does their agent", async () => {
    const { admin, owner, agent } = await createTeam();
    const id = await submit(owner);
    await admin.api("PATCH /members/:id", { id: owner.id, role: "viewer" });
    expect((await owner.api("GET /reviews/:id/state", { id })).can).toEqual(["read", "connect"]);
    expect((await agent.api("GET /reviews/:id/state", { id })).can).toEqual(["read"]);
  });

  test("a project's default reviewers are asked to review an agent's plan", async () => {
    const { admin, owner, member, viewer, agent } = await createTeam();
    const set = (userIds) => admin.api("PUT /default-reviewers", { project: "shop", userIds });
    await expect(set([viewer.id])).rejects.toMatchObject({ code: "invalid" });
    await set([member.id, owner.id]);

    expect(await reviewersOf(await submit(agent, { project: "shop" }))).toEqual([member.id]);
    expect(await reviewersOf(await submit(agent, { project: "blog" }))).toEqual([]);
    const { projects } = await admin.api("GET /default-reviewers");
    expect(projects.map(({ project }) => project)).toEqual(["blog", "shop"]);
  });
});

test("a restricted review exists only for its owner and the people named", async () => {
  const { admin, owner, member, viewer } = await createTeam();
  const id = await submit(owner);
  await owner.api("POST /reviews/:id/reviewers", { id, emails: [member.email] });
  const restrict = (userIds) =>
    owner.api("PUT /reviews/:id/access", { id, restricted: true, userIds });
  await expect(restrict([(await createTeam()).member.id])).rejects.toThrow("Only people in");
  await restrict([viewer.id]);

  for (const [who, sees] of [
    [owner, true],
    [viewer, true],
    [member, false],
    [admin, false],
  ]) {
    expect(await statusOf(who, `/reviews/${id}`)).toBe(sees ? 200 : 404);
    expect((await who.api("GET /reviews")).reviews).toHaveLength(sees ? 1 : 0);
  }
  expect(await reviewersOf(id)).toEqual([]);

  await owner.api("PUT /reviews/:id/access", { id, restricted: false });
  expect(await statusOf(member, `/reviews/${id}`)).toBe(200);
});

describe("a guest", () => {
  async function enter(link, cookie = "") {
    const body = { secret: secretOf(link.url), name: "Gus" };
    const response = await clientWith({ cookie }).request("POST", "/guests", body);
    const [issued] = response.headers.get("set-cookie").split(";");
    return { cookie: issued, ...clientWith({ cookie: issued }) };
  }
  const linkTo = (owner, id) =>
    owner.api("POST /reviews/:id/guest-links", { id, canComment: true });

  test("is the same author on return, even through a new link", async () => {
    const { owner } = await createTeam();
    const id = await submit(owner);
    const first = await linkTo(owner, id);
    const gus = await enter(first);
    const before = await gus.api("GET /me");

    await owner.api("DELETE /reviews/:id/guest-links/:linkId", { id, linkId: first.id });
    expect(await statusOf(gus, `/reviews/${id}`)).toBe(401);
    const second = await linkTo(owner, id);
    expect(await (await enter(second, gus.cookie)).api("GET /me")).toEqual(before);
    expect((await (await enter(second)).api("GET /me")).id).not.toBe(before.id);

    await db()
      .GuestLink.where({ id: second.id })
      .updateAndCount({ expiresAt: new Date(0) });
    expect(await statusOf(gus, `/reviews/${id}`)).toBe(401);
  });

  test("can hold links to several reviews, and be a user elsewhere", async () => {
    const { owner } = await createTeam();
    const [one, two, other] = [await submit(owner), await submit(owner), await submit(owner)];
    const { cookie } = await enter(
      await linkTo(owner, two),
      (await enter(await linkTo(owner, one))).cookie,
    );
    const elsewhere = await createTeam();
    const session = (await elsewhere.member.browser()).headers.cookie;
    const both = clientWith({ cookie: `${session}; ${cookie}` });

    const paths = [one, two, await submit(elsewhere.owner), other].map((id) => `/reviews/${id}`);
    expect(await Promise.all(paths.map((path) => statusOf(both, path)))).toEqual([
      200, 200, 200, 404,
    ]);
    expect((await both.api("GET /me")).kind).toBe("user");
  });

  test("does not keep a cookie that the server never issued", async () => {
    const { owner } = await createTeam();
    const planted = "planroom.guest=known-to-someone-else";
    expect((await enter(await linkTo(owner, await submit(owner)), planted)).cookie).not.toBe(
      planted,
    );
  });
});
