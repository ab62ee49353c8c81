import { createHash } from "node:crypto";
import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { useDatabase } from "@/test/support/database";
import { createTeam } from "@/test/support/people";
import { createTeamReview, PLAN, problem } from "@/test/support/reviews";

useDatabase();

const request = (who, id, ...people) =>
  who.api("POST /reviews/:id/reviewers", { id, emails: people.map(({ email }) => email) });

describe("verdicts", () => {
  test("the round waits for every reviewer, who may change their mind", async () => {
    const { id, admin, decision, member, owner, state, verdict } = await createTeamReview();
    await request(owner, id, member, { email: admin.email.toUpperCase() });
    await verdict(member, "approve");
    await verdict(member, "request-changes", { note: "No Redis" });
    expect(await decision()).toBeNull();
    expect(await state()).toMatchObject({
      waitingFor: [{ name: "Ada" }],
      verdicts: [{ by: { name: "Mina" }, verdict: "request-changes", note: "No Redis" }],
    });

    expect((await verdict(admin, "approve")).status).toBe("changes-requested");
    expect(await decision()).toMatchObject({
      outcome: "changes-requested",
      version: 1,
      round: 1,
      content: PLAN,
      feedback: expect.stringContaining("Mina asks for changes:\n\n> No Redis"),
    });
    await expect(verdict(member, "approve")).rejects.toMatchObject(problem("conflict", /reopen/));
  });

  test("only members who can give one are requested, or waited for", async () => {
    const { id, admin, member, owner, state, verdict, viewer } = await createTeamReview();
    for (const person of [viewer, (await createTeam()).member])
      await expect(request(owner, id, member, person)).rejects.toMatchObject(problem("invalid"));
    await request(owner, id, member, admin);
    await db().Membership.where({ userId: admin.id }).deleteAndCount();
    expect((await state()).waitingFor).toMatchObject([{ name: "Mina" }]);
    expect((await verdict(member, "approve")).status).toBe("approved");
  });

  test("withdrawing the last missing reviewer closes the round", async () => {
    const { id, admin, member, owner, verdict } = await createTeamReview();
    await request(owner, id, member, admin);
    await verdict(member, "approve");
    const review = await owner.api("DELETE /reviews/:id/reviewers/:userId", {
      id,
      userId: admin.id,
    });
    expect(review.status).toBe("approved");
  });

  const LOSSES = [
    ["is removed", ({ admin, member }) => admin.api("DELETE /members/:id", { id: member.id })],
    ["leaves", ({ member }) => member.api("DELETE /members/:id", { id: member.id })],
    [
      "becomes a viewer",
      ({ admin, member }) => admin.api("PATCH /members/:id", { id: member.id, role: "viewer" }),
    ],
    [
      "is left off a restricted review",
      ({ id, admin, owner }) =>
        owner.api("PUT /reviews/:id/access", { id, restricted: true, userIds: [admin.id] }),
    ],
  ];

  test.each(LOSSES)("an approval stops counting when its giver %s", async (_, lose) => {
    const review = await createTeamReview();
    const { admin, member, owner, state, verdict } = review;
    await admin.api("PATCH /workspace", { requiredApprovals: 1 });
    await verdict(member, "approve");
    await lose(review);
    expect(await state()).toMatchObject({ approvals: 0, verdicts: [] });
    expect((await verdict(owner, "approve")).status).toBe("open");
  });

  test.each(LOSSES)("an objection stops holding a round up when its giver %s", async (_, lose) => {
    const review = await createTeamReview();
    const { admin, decision, member, owner, verdict } = review;
    await admin.api("PATCH /workspace", { requiredApprovals: 1 });
    await verdict(owner, "approve");
    await verdict(member, "request-changes");
    expect((await verdict(admin, "approve")).status).toBe("open");
    await lose(review);
    expect(await decision()).toMatchObject({ outcome: "approved" });
  });

  test("a decided round keeps the verdict of someone who has left", async () => {
    const { id, admin, member, owner, state, verdict } = await createTeamReview();
    await request(owner, id, member);
    await verdict(member, "approve");
    await admin.api("DELETE /members/:id", { id: member.id });
    expect(await state()).toMatchObject({ status: "approved", approvals: 1 });
  });

  test.each(LOSSES)("the agent is released when the last missing reviewer %s", async (_, lose) => {
    const review = await createTeamReview();
    const { id, admin, decision, member, owner, verdict } = review;
    await request(owner, id, member, admin);
    await verdict(admin, "request-changes");
    const waiting = decision({ wait: 600 });
    await lose(review);
    expect(await waiting).toMatchObject({ outcome: "changes-requested", round: 1 });
  });

  test("losing the only reviewer decides nothing", async () => {
    const { id, admin, decision, member, owner, verdict } = await createTeamReview();
    await request(owner, id, member);
    await verdict(admin, "approve");
    await admin.api("DELETE /members/:id", { id: member.id });
    expect(await decision()).toBeNull();
  });

  test("requiring fewer approvals closes a round that has them, even unseen", async () => {
    const { id, admin, decision, member, owner, verdict } = await createTeamReview();
    await owner.api("PUT /reviews/:id/access", { id, restricted: true, userIds: [member.id] });
    await admin.api("PATCH /workspace", { requiredApprovals: 3 });
    await request(owner, id, member);
    await verdict(member, "approve");
    await admin.api("PATCH /workspace", { requiredApprovals: 2 });
    expect(await decision()).toBeNull();
    await admin.api("PATCH /workspace", { requiredApprovals: 1 });
    expect(await decision()).toMatchObject({ outcome: "approved" });
  });

  test("a new version starts again, and refuses verdicts on the old one", async () => {
    const { agent, member, revise, send, state, verdict } = await createTeamReview();
    await verdict(member, "approve");
    await revise("# Second");
    expect(await state()).toMatchObject({ status: "open", round: 2, verdicts: [] });
    const outdated = problem("conflict", /version 1.*version 2/);
    await expect(verdict(member, "approve")).rejects.toMatchObject(outdated);
    await expect(send("approved")).rejects.toMatchObject(outdated);
    await expect(verdict(agent, "approve", { version: 2 })).rejects.toMatchObject(
      problem("forbidden"),
    );
  });

  test("nothing less than the required approvals approves", async () => {
    const { member, owner, send, verdict, workspaceId } = await createTeamReview();
    await db().Workspace.where({ id: workspaceId }).updateAndCount({ requiredApprovals: 1 });
    await expect(send("approved")).rejects.toMatchObject(problem("conflict", /1 more/));
    expect((await verdict(owner, "approve")).status).toBe("open");
    expect((await verdict(member, "approve")).status).toBe("approved");
  });
});

describe("sending", () => {
  test("sends exactly what was previewed, or nothing", async () => {
    const { id, comment, feedback, member, owner, send, state } = await createTeamReview();
    const preview = () =>
      owner.api("POST /reviews/:id/preview", { id, verdict: "approve", note: "Go" });
    const stale = await preview();
    const note = await comment(member, "Redis", "Just in time");
    await expect(send("approved", { ...stale, note: "Go" })).rejects.toMatchObject(
      problem("conflict", /changed since/),
    );
    expect((await state()).verdicts).toEqual([]);

    const fresh = await preview();
    expect(fresh.previewHash).toBe(createHash("sha256").update(fresh.feedback).digest("hex"));
    expect((await send("approved", { ...fresh, note: "Go" })).feedback).toBe(fresh.feedback);
    expect(await feedback()).toBe(fresh.feedback);
    expect((await state()).decision).toMatchObject({ sent: [note.id], by: { name: "Olga" } });
  });

  test("people who decide at once make one decision", async () => {
    const { id, admin, member, owner, send, verdict } = await createTeamReview();
    await request(owner, id, member, admin);
    await Promise.all([verdict(member, "approve"), verdict(admin, "approve")]);
    expect(await count(db().Decision.where({ reviewId: id, approved: true }))).toBe(1);

    await owner.api("POST /reviews/:id/rounds", { id });
    const results = await Promise.allSettled([
      send("approved"),
      send("changes-requested"),
      verdict(owner, "approve"),
    ]);
    expect(results.map(({ reason }) => reason?.code ?? "won").sort()).toEqual([
      "conflict",
      "conflict",
      "won",
    ]);
    expect(await count(db().Event.where({ reviewId: id, type: "round.decided" }))).toBe(2);
  });

  test("an approval that races a new version never covers the new text", async () => {
    const { decision, revise, send } = await createTeamReview();
    await Promise.allSettled([send("approved"), revise("# Unread")]);
    expect(await decision()).toBeNull();
  });

  test("a decision never changes, and a misclick can be reopened", async () => {
    const { id, comment, decision, member, owner, send, state } = await createTeamReview();
    const sent = await send("approved");
    expect(sent.hasNotes).toBe(false);
    await comment(member, "Redis", "Too late");
    expect(await decision()).toEqual(sent);

    await owner.api("POST /reviews/:id/rounds", { id });
    await owner.api("POST /reviews/:id/rounds", { id });
    expect(await state()).toMatchObject({ status: "open", round: 2, version: 1, verdicts: [] });
    expect(await decision()).toBeNull();
    expect((await send("changes-requested")).feedback).toContain("Too late");
  });

  test("a later round lists new notes first, with current line numbers", async () => {
    const { comment, feedback, member, revise, send } = await createTeamReview();
    await comment(member, "search page", "sent before");
    await send("changes-requested");
    await comment(member, "Redis", "missed the decision");
    await revise(`Intro.\n\n${PLAN}`);
    await comment(member, "Stale results", "on the new version");
    expect((await feedback()).match(/^> .*|line \d+|earlier rounds/gm)).toEqual([
      ...["line 12", "> missed the decision", "line 17", "> on the new version"],
      ...["earlier rounds", "line 7", "> sent before"],
    ]);
  });

  test("a guessed place is still called a guess in a later version", async () => {
    const { id, comment, feedback, member, revise } = await createTeamReview();
    await comment(member, "Roll out behind a flag", "Which flag?");
    await revise(`Intro.\n\n${PLAN}`);
    expect(await feedback()).toContain("occurs more than once");

    const { url: shareUrl } = await member.api("GET /reviews/:id/share", { id });
    const copy = await member.api("POST /reviews", { shareUrl });
    expect(await member.api("GET /reviews/:id/annotations", { id: copy.id })).toMatchObject({
      annotations: [{ placement: { state: "ambiguous" } }],
    });
  });

  test("the same text opens a round only once the request for changes was delivered", async () => {
    const { id, decision, member, owner, revise, send, state } = await createTeamReview();
    await send("changes-requested");
    await member.api("GET /reviews/:id/decision", { id });
    await (await owner.browser()).api("GET /reviews/:id/decision", { id });
    expect(await revise(PLAN)).toMatchObject({ status: "changes-requested", round: 1 });

    await decision();
    expect((await state()).decision.delivered).toBe(true);
    expect(await revise(PLAN)).toMatchObject({ status: "open", version: 1, round: 2 });
  });
});

test("whoever submitted the version can confirm delivery, like the owner", async () => {
  const { id, member, send, state } = await createTeamReview();
  const theirs = await member.agent();
  await theirs.api("POST /reviews/:id/versions", { id, content: "# Second" });
  const { round } = await send("changes-requested", { version: 2 });
  await theirs.api("POST /reviews/:id/delivery", { id, round });
  expect((await state()).decision.delivered).toBe(true);
});

describe("waiting", () => {
  test("a waiting agent shows, and is woken by the decision", async () => {
    const { decision, send, state } = await createTeamReview();
    const waiting = decision({ wait: 600 });
    await expect.poll(async () => (await state()).agentWaiting, { timeout: 15_000 }).toBe(true);
    const started = await send("approved");
    expect(await waiting).toEqual(started);
    expect(await state()).toMatchObject({ agentWaiting: false, decision: { delivered: true } });
  });

  test("a wait ends with 204 at its time, or when its caller hangs up", async () => {
    const { decision, state } = await createTeamReview();
    expect(await decision({ wait: 0.05 })).toBeNull();

    const caller = new AbortController();
    const waiting = decision({ wait: 600 }, { signal: caller.signal });
    await expect.poll(async () => (await state()).agentWaiting, { timeout: 15_000 }).toBe(true);
    caller.abort();
    await waiting;
    await expect.poll(async () => (await state()).agentWaiting, { timeout: 15_000 }).toBe(false);
  });
});

describe("an agent's conversation", () => {
  async function converse() {
    const team = await createTeam();
    const submit = (content, conversation = "one") =>
      team.agent.api("POST /reviews", { content, conversation });
    const decide = ({ id, version }, outcome) =>
      team.owner.api("POST /reviews/:id/decision", { id, version, outcome });
    const confirm = ({ id, round }) => team.agent.api("POST /reviews/:id/delivery", { id, round });
    return { ...team, submit, decide, confirm };
  }

  test("keeps one review until it is approved, apart from other conversations", async () => {
    const { decide, member, submit } = await converse();
    const [first, twin] = await Promise.all([submit("# A"), submit("# A")]);
    expect(twin.id).toBe(first.id);
    expect((await submit("# A", "two")).id).not.toBe(first.id);
    const theirs = await member.api("POST /reviews", { content: "# A", conversation: "one" });
    expect(theirs.id).not.toBe(first.id);

    const second = await submit("# B");
    expect(second).toMatchObject({ id: first.id, version: 2 });
    await decide(second, "approved");
    expect(await submit("# B")).toMatchObject({ id: first.id, status: "approved" });
    const next = await submit("# B ");
    expect(next).toMatchObject({ version: 1, status: "open" });
    expect((await submit("# C")).id).toBe(next.id);
  });

  test("gets a missed decision again, until it confirms it", async () => {
    const { agent, confirm, decide, member, submit } = await converse();
    const review = await submit("# A");
    await expect(confirm(review)).rejects.toMatchObject(problem("not-found"));
    await decide(review, "changes-requested");
    await agent.api("GET /reviews/:id/decision", { id: review.id });
    await member.api("POST /reviews/:id/delivery", { id: review.id, round: 1 });
    expect(await submit("# A")).toMatchObject({ status: "changes-requested", round: 1 });
    await confirm(review);
    expect(await submit("# A")).toMatchObject({ status: "open", version: 1, round: 2 });
  });

  test("does not undo the team's edit by repeating itself", async () => {
    const { decide, owner, submit } = await converse();
    const { id } = await submit("# A");
    const edited = await owner.api("POST /reviews/:id/versions", { id, content: "# Edited" });
    expect(await submit("# A")).toEqual(edited);
    await decide(edited, "approved");
    expect(await submit("# A")).toMatchObject({ id, status: "approved", content: "# Edited" });
  });

  test("starts afresh when its review is in the bin", async () => {
    const { owner, submit } = await converse();
    const { id } = await submit("# A");
    await owner.api("DELETE /reviews/:id", { id });
    expect((await submit("# A")).id).not.toBe(id);
  });
});
