import { describe, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { LIMITS } from "@/lib/model/limits";
import { useDatabase } from "@/test/support/database";
import { addGuest, createTeam } from "@/test/support/people";
import { createTeamReview, DIFF, PLAN, problem, rangeOf } from "@/test/support/reviews";
import { openReview } from "./open-review";

useDatabase();

describe("creating", () => {
  test("a plan keeps its text exactly, and takes its title from it", async () => {
    const { owner } = await createTeam();
    const content = `\uFEFF${PLAN.replaceAll("\n", "\r\n")}`;
    const response = await owner.request("POST", "/reviews", { content });
    const review = await response.json();
    expect(response.status).toBe(201);
    expect(review).toEqual({
      id: expect.any(String),
      url: `http://planroom.test/r/${review.id}`,
      title: "Add a cache",
      kind: "plan",
      status: "open",
      version: 1,
      round: 1,
      content,
    });
    expect(await owner.api("GET /reviews/:id", review)).toEqual(review);
  });

  test("a diff is detected, unless it is fenced in a plan", async () => {
    const { owner } = await createTeam();
    expect(await owner.api("POST /reviews", { content: DIFF, title: " Sum\n it " })).toMatchObject({
      kind: "code",
      title: "Sum it",
      files: [{ path: "src/sum.ts", added: 2, deleted: 1 }],
    });
    const content = `Apply this:\n\n\`\`\`diff\n${DIFF}\`\`\`\n`;
    expect(await owner.api("POST /reviews", { content })).toMatchObject({ kind: "plan" });
  });

  test("bad text is refused with its cause, and nothing is stored", async () => {
    const { owner, workspaceId } = await createTeam();
    for (const [input, refusal] of [
      [{}, problem("invalid", /content/)],
      [{ content: " \n" }, problem("invalid", /empty/)],
      [{ content: "a\0b" }, problem("invalid", /NUL/)],
      [{ content: "a\ud800" }, problem("invalid", /broken/)],
      [{ content: "가".repeat(LIMITS.planBytes / 2) }, problem("too-large", /3 MiB.*2 MiB/)],
      [{ content: PLAN, kind: "code" }, problem("invalid")],
    ])
      await expect(owner.api("POST /reviews", input)).rejects.toMatchObject(refusal);
    expect(await count(db().Review.where({ workspaceId }))).toBe(0);
  });

  test("a project's default reviewers are asked", async () => {
    const { agent, member, workspaceId } = await createTeam();
    await db().DefaultReviewer.create({ workspaceId, project: "shop", userId: member.id });
    const review = await agent.api("POST /reviews", {
      content: PLAN,
      project: "shop",
      branch: "b",
    });
    expect(await agent.api("GET /reviews/:id/state", { id: review.id })).toMatchObject({
      project: "shop",
      branch: "b",
      waitingFor: [{ id: member.id, name: "Mina" }],
    });
  });
});

describe("versions", () => {
  test("new text is 201, the same text 200, and a stale base 409", async () => {
    const { id, owner } = await createTeamReview();
    const post = async (body) => {
      const response = await owner.request("POST", `/reviews/${id}/versions`, body);
      return [response.status, (await response.json()).version];
    };
    expect(await post({ content: PLAN })).toEqual([200, 1]);
    expect(await post({ content: "# Two", baseVersion: 1 })).toEqual([201, 2]);
    expect(await post({ content: "# Three", baseVersion: 1 })).toEqual([409, undefined]);
    expect(await post({ content: PLAN })).toEqual([201, 3]);
    const second = await owner.api("GET /reviews/:id/versions/:version", { id, version: 2 });
    expect(second.content).toBe("# Two");
    await expect(
      owner.api("GET /reviews/:id/versions/:version", { id, version: 4 }),
    ).rejects.toMatchObject(problem("not-found", /newest is 3/));
  });

  test("at once, each gets a number of its own, and one of those on one base wins", async () => {
    const { id, owner, revise } = await createTeamReview();
    const added = await Promise.all(["a", "b", "c", "d"].map(revise));
    expect(added.map((review) => review.content)).toEqual(["a", "b", "c", "d"]);
    expect(added.map((review) => review.version).sort()).toEqual([2, 3, 4, 5]);

    const racing = ["e", "f", "g"].map((content) =>
      owner.request("POST", `/reviews/${id}/versions`, { content, baseVersion: 5 }),
    );
    expect((await Promise.all(racing)).map(({ status }) => status).sort()).toEqual([201, 409, 409]);
  });

  test("any two can be compared", async () => {
    const { id, owner, revise } = await createTeamReview();
    const revised = PLAN.replace("Redis", "Memcached");
    await revise(revised);
    const diff = await owner.api("GET /reviews/:id/source-diff", { id, from: 1 });
    expect(diff).toMatchObject({ original: PLAN, modified: revised });
    expect(diff.diffText).toContain("\n+2. Put Memcached");
    const { html } = await owner.api("GET /reviews/:id/comparison", { id, from: 1, to: 2 });
    expect(html).toContain("Memcached");
  });
});

describe("opening", () => {
  test("gives the rendered plan, a ticket and the version last seen", async () => {
    const { id, member, revise } = await createTeamReview();
    expect((await openReview(member.actor, id)).lastSeenVersion).toBeNull();
    await member.api("POST /reviews/:id/seen", { id, version: 1 });
    await revise("# Second");

    const opened = await openReview(member.actor, id);
    expect(opened).toMatchObject({
      version: 2,
      lastSeenVersion: 1,
      ticket: { reviewId: id, author: { id: member.id } },
      document: { kind: "plan", outline: [{ text: "Second" }] },
    });
    expect(opened.state.versions.map(({ author }) => author.name)).toEqual(["Claude", "Claude"]);
    expect((await openReview(member.actor, id, { version: 1 })).document.html).toContain("Redis");
  });

  test("shows a guest nothing of the workspace", async () => {
    const { id } = await createTeamReview();
    const { state } = await openReview((await addGuest(id)).actor, id);
    expect(state.people).toEqual([]);
    expect(state.can).not.toContain("give-verdict");
  });
});

describe("fates", () => {
  test("notes follow their passage, and say what was applied", async () => {
    const { annotate, annotations, comment, member, revise } = await createTeamReview();
    await comment(member, "Measure the current latency.", "How?");
    await annotate(member, { type: "REPLACEMENT", originalText: "Redis", text: "Memcached" });
    await annotate(member, { type: "DELETION", originalText: "Stale results may confuse people." });
    const revised = `Intro.\n\n${PLAN}`
      .replace("Redis", "Memcached")
      .replace("Stale results may confuse people. ", "");
    await revise(revised);

    const [kept, replaced, deleted] = await annotations();
    expect(kept.anchor).toEqual({ version: 1, ...rangeOf(PLAN, kept.originalText) });
    expect(kept.placement).toEqual({ state: "kept", ...rangeOf(revised, kept.originalText) });
    expect(kept.applied).toBeUndefined();
    expect(replaced.applied).toBe(true);
    expect(deleted).toMatchObject({ placement: { state: "removed" }, applied: true, blockId: "" });
  });

  test("a late note on version 1 is carried, and an old version shows its own", async () => {
    const { id, annotations, comment, member, revise } = await createTeamReview();
    await revise(`One.\n\n${PLAN}`);
    const { content } = await revise(`Two.\n\nOne.\n\n${PLAN}`);
    const anchor = { version: 1, ...rangeOf(PLAN, "Stale results") };
    const input = { id, annotations: [{ type: "DELETION", anchor }] };
    const [late] = (await member.api("POST /reviews/:id/annotations", input)).annotations;
    expect(late.placement).toEqual({ state: "kept", ...rangeOf(content, "Stale results") });
    await comment(member, "Two.", "New here");

    const then = await annotations(member, { version: 1 });
    expect(then.map(({ placement }) => placement.state)).toEqual(["exact", "unplaced"]);
    expect(await member.api("GET /reviews/:id/fates", { id })).toEqual({
      fates: { [late.id]: { placement: late.placement } },
    });
  });

  test("a passage reworded a little in each version is followed to the end", async () => {
    const before = "alpha bravo charlie delta echo foxtrot golf hotel".split(" ");
    const after = "india juliet kilo lima mike november oscar papa".split(" ");
    const passage = (step) => [...after.slice(0, step), ...before.slice(step)].join(" ");
    const plan = (step) =>
      `# Title\n\n${"Added above.\n\n".repeat(step)}${passage(step)}\n\nEnd.\n`;
    const { annotations, comment, member, revise } = await createTeamReview(plan(0));
    await comment(member, passage(0), "Hm");
    for (const step of [2, 4, 6, 8]) await revise(plan(step));

    const [{ placement, currentText }] = await annotations();
    expect(placement).toEqual({ state: "edited", ...rangeOf(plan(8), passage(8)) });
    expect(currentText).toBe(passage(8));
  });

  test("a note on a diff follows its lines", async () => {
    const { annotate, annotations, member, revise } = await createTeamReview(DIFF);
    const lines = { filePath: "src/sum.ts", side: "new", lineStart: 2, lineEnd: 2 };
    await annotate(member, { type: "concern", text: "Empty list?", ...lines });
    await revise(DIFF.replace("+1,4", "+1,5").replace("+  const", "+  // Adds them.\n+  const"));
    const [note] = await annotations();
    expect(note).toMatchObject({ ...lines, anchor: { version: 1, ...lines } });
    expect(note.placement).toMatchObject({ ...lines, lineStart: 3, lineEnd: 3 });
  });
});

describe("accepting edits", () => {
  const accept = (who, id, edits, baseVersion = 1) =>
    who.api("POST /reviews/:id/accepted-edits", { id, baseVersion, edits });

  test("makes a version, and resolves the threads", async () => {
    const { id, annotate, annotations, member, owner } = await createTeamReview();
    const edits = [
      await annotate(member, { type: "REPLACEMENT", originalText: "Redis", text: "Memcached" }),
      await annotate(member, { type: "DELETION", originalText: "current " }),
    ];
    await expect(accept(member, id, edits)).rejects.toMatchObject(problem("forbidden"));
    const { review } = await accept(owner, id, edits);
    expect(review.version).toBe(2);
    expect(review.content).toBe(PLAN.replace("Redis", "Memcached").replace("current ", ""));
    expect(await annotations()).toMatchObject(Array(2).fill({ resolved: true, accepted: true }));
    await expect(accept(owner, id, edits)).rejects.toMatchObject(problem("conflict", /version 2/));
    await expect(accept(owner, id, edits, 2)).rejects.toMatchObject(problem("conflict"));
  });

  test("changes nothing if edits overlap, are guessed, or were reworded unseen", async () => {
    const { id, annotate, member, owner, state } = await createTeamReview();
    const a = await annotate(member, { type: "REPLACEMENT", originalText: "Put Redis", text: "x" });
    const b = await annotate(member, { type: "DELETION", originalText: "Redis in front" });
    expect(await accept(owner, id, [a, b])).toEqual({ review: null, conflicts: [[a.id, b.id]] });

    const guessed = await annotate(member, { type: "DELETION", originalText: "behind a flag" });
    await expect(accept(owner, id, [guessed])).rejects.toMatchObject(problem("conflict", /Place/));
    await member.api("PATCH /reviews/:id/entries/:entryId", { id, entryId: a.id, text: "y" });
    await expect(accept(owner, id, [a])).rejects.toMatchObject(problem("conflict", /again/));
    expect((await state()).version).toBe(1);
  });

  test("a code suggestion is marked, and stays open", async () => {
    const { id, annotate, annotations, member, owner } = await createTeamReview(DIFF);
    const lines = { filePath: "src/sum.ts", side: "new", lineStart: 3, lineEnd: 3 };
    const note = await annotate(member, {
      type: "suggestion",
      suggestedCode: "return 1;",
      ...lines,
    });
    expect((await accept(owner, id, [note])).review.version).toBe(1);
    expect(await annotations()).toMatchObject([{ accepted: true, resolved: false }]);
  });
});
