import { describe, expect, test } from "vitest";
import { routes } from "@/lib/api/routes";
import { parseMarkdownToBlocks } from "@/lib/markdown/blocks";
import { readLink } from "@/lib/share/link";
import { useDatabase } from "@/test/support/database";
import { png } from "@/test/support/images";
import { addGuest } from "@/test/support/people";
import { createTeamReview, DIFF, PLAN, problem, rangeOf } from "@/test/support/reviews";

useDatabase();

describe("annotating", () => {
  test("by anchor keeps the second of two equal phrases", async () => {
    const { annotate, annotations, member } = await createTeamReview();
    const anchor = rangeOf(PLAN, "behind a flag", PLAN.indexOf("## Risks"));
    const note = await annotate(member, { type: "COMMENT", text: "Which flag?", anchor });
    expect(note).toMatchObject({
      type: "COMMENT",
      text: "Which flag?",
      originalText: "behind a flag",
      author: member.id,
      authorName: "Mina",
      createdA: expect.any(Number),
      anchor: { version: 1, ...anchor },
      placement: { state: "exact", ...anchor },
      resolved: false,
      replies: [],
    });
    const block = parseMarkdownToBlocks(PLAN).find(({ id }) => id === note.blockId);
    expect(block.content.slice(note.startOffset, note.endOffset)).toBe("behind a flag");
    expect(await annotations()).toEqual([note]);
  });

  test("by quote says how sure it is, and a batch keeps its order", async () => {
    const { id, agent, annotations, owner } = await createTeamReview();
    const drafts = [
      { type: "DELETION", originalText: "Nowhere to be found" },
      { type: "GLOBAL_COMMENT", text: "Good start" },
      { type: "INSERTION", originalText: "behind a flag", text: " for a week" },
      { type: "REPLACEMENT", originalText: "the search page faster", text: "it quick" },
    ];
    await agent.api("POST /reviews/:id/annotations", { id, annotations: drafts });
    expect(await annotations()).toMatchObject([
      { anchor: null, placement: { state: "unplaced" }, authorKind: "agent" },
      { anchor: null, placement: null, originalText: "", blockId: "", sponsor: { id: owner.id } },
      { placement: { state: "ambiguous" } },
      { placement: { state: "exact", ...rangeOf(PLAN, "the **search page** faster") } },
    ]);
  });

  test("one bad note stores none of its batch", async () => {
    const { id, annotations, member } = await createTeamReview(`${PLAN}🙂`);
    const good = { type: "GLOBAL_COMMENT", text: "Fine" };
    for (const [bad, cause] of [
      [{ type: "DELETION" }, /anchor/],
      [{ type: "DELETION", anchor: { start: 5, end: 5 } }, /not a passage/],
      [{ type: "DELETION", anchor: { start: 5, end: 9999 } }, /not a passage/],
      [{ type: "DELETION", anchor: { start: 5, end: PLAN.length + 1 } }, /in half/],
      [{ type: "REPLACEMENT", originalText: "Redis" }, /new `text`/],
      [{ type: "COMMENT", originalText: "Redis", text: " " }, /needs `text`/],
      [{ type: "PRAISE", text: "x" }, /type/],
      [{ type: "comment", text: "x", filePath: "a", lineStart: 1, lineEnd: 1 }, /is a plan/],
    ])
      await expect(
        member.api("POST /reviews/:id/annotations", { id, annotations: [good, bad] }),
      ).rejects.toMatchObject(problem("invalid", cause));
    expect(await annotations()).toEqual([]);
  });

  test("a diff takes notes on lines, on a file and on the whole change", async () => {
    const { annotate, feedback, member } = await createTeamReview(DIFF);
    const lines = { filePath: "src/sum.ts", side: "old", lineStart: 2, lineEnd: 2 };
    expect(await annotate(member, { type: "concern", text: "Why?", ...lines })).toMatchObject({
      ...lines,
      originalText: "  return 0;",
      createdAt: expect.any(Number),
      placement: { state: "exact", ...lines },
    });
    await annotate(member, {
      type: "comment",
      text: "Move it",
      filePath: "src/sum.ts",
      scope: "file",
    });
    await annotate(member, { type: "GLOBAL_COMMENT", text: "Add tests" });
    const text = await feedback();
    expect(text).toMatch(/^# Code Review Feedback\n/);
    for (const part of ["## src/sum.ts", "> Why?", "> Move it", "> Add tests"])
      expect(text).toContain(part);

    for (const bad of [
      { type: "comment", text: "x", ...lines, lineEnd: 99 },
      { type: "comment", text: "x", ...lines, lineEnd: 1 },
      { type: "comment", text: "x", filePath: "src/sum.ts" },
      { type: "suggestion", ...lines },
      { type: "DELETION", originalText: "sum" },
    ])
      await expect(annotate(member, bad)).rejects.toMatchObject(problem("invalid"));
  });
});

describe("a thread", () => {
  test("takes replies and reactions, and leaves the feedback while resolved", async () => {
    const { id, agent, comment, feedback, member, owner } = await createTeamReview();
    const { id: threadId } = await comment(member, "Redis", "Why Redis?");
    const path = `/reviews/${id}/annotations/${threadId}`;
    const replied = await agent.request("POST", `${path}/replies`, { text: "We run it" });
    expect(replied.status).toBe(201);
    const [reply] = (await replied.json()).replies;
    expect(reply).toMatchObject({ authorName: "Claude", text: "We run it" });

    const react = (on) =>
      owner.api("POST /reviews/:id/entries/:entryId/reactions", {
        id,
        entryId: reply.id,
        emoji: "👍",
        on,
      });
    await react(true);
    expect((await react(true)).replies[0].reactions).toEqual([{ emoji: "👍", author: owner.id }]);
    expect((await react(false)).replies[0].reactions).toBeUndefined();

    expect((await (await owner.request("POST", `${path}/resolve`)).json()).resolved).toBe(true);
    expect(await feedback()).not.toContain("Why Redis?");
    expect((await (await owner.request("POST", `${path}/reopen`)).json()).resolved).toBe(false);
    expect(await feedback()).toContain("Reply from Claude (agent for Olga):\n\n> We run it");
    for (const action of ["replies", "resolve"])
      expect((await owner.request("POST", `${path}x/${action}`, { text: "?" })).status).toBe(404);
  });

  test("is edited and deleted by its author alone", async () => {
    const { id, admin, annotations, comment, member, owner } = await createTeamReview();
    const target = { id, entryId: (await comment(member, "Redis", "Typo")).id, text: "Fixed" };
    for (const other of [owner, admin])
      for (const method of ["PATCH", "DELETE"])
        await expect(
          other.api(`${method} /reviews/:id/entries/:entryId`, target),
        ).rejects.toMatchObject(problem("forbidden", /author/));

    expect(await member.api("PATCH /reviews/:id/entries/:entryId", target)).toMatchObject({
      text: "Fixed",
      editedAt: expect.any(Number),
    });
    await member.api("DELETE /reviews/:id/entries/:entryId", target);
    expect(await annotations()).toEqual([]);
  });

  test("many resolve together, or none does", async () => {
    const { id, annotations, comment, member } = await createTeamReview();
    const ids = [(await comment(member, "Redis", "a")).id, (await comment(member, "Goal", "b")).id];
    const resolve = (threadIds) =>
      member.api("POST /reviews/:id/resolutions", { id, threadIds, resolved: true });
    await expect(resolve([...ids, "gone"])).rejects.toMatchObject(problem("not-found"));
    expect(await annotations()).toMatchObject([{ resolved: false }, { resolved: false }]);
    await resolve(ids);
    expect(await annotations()).toMatchObject([{ resolved: true }, { resolved: true }]);
  });
});

describe("a guest's text", () => {
  async function withGuest() {
    const review = await createTeamReview();
    const guest = await addGuest(review.id, { name: "Gustav" });
    const note = await review.comment(guest, "Redis", "guest note");
    const agentReads = async () =>
      JSON.stringify([
        await review.feedback(),
        await review.annotations(review.agent),
        await review.decision(),
      ]);
    return { ...review, guest, note, agentReads };
  }

  test("is marked for members, and kept from agents with its author's name", async () => {
    const { id, agent, agentReads, comment, feedback, guest, member, note } = await withGuest();
    const reply = (who, threadId, text) =>
      who.api("POST /reviews/:id/annotations/:threadId/replies", { id, threadId, text });
    const { id: threadId } = await comment(member, "Goal", "member note");
    await reply(guest, threadId, "guest reply");

    expect(await feedback(member)).toContain("Gustav (guest)");
    expect(await feedback()).toContain("Left out: 2 messages");
    expect(await agentReads()).toContain("member note");
    expect(await agentReads()).not.toMatch(/guest note|guest reply|Gustav/);
    expect((await reply(agent, threadId, "ok")).replies).toMatchObject([{ text: "ok" }]);
    await expect(reply(agent, note.id, "ok")).rejects.toMatchObject(problem("not-found"));
  });

  test("is in no reply that an agent can get", async () => {
    const { id, agent, owner } = await withGuest();
    const paths = Object.keys(routes)
      .filter((name) => /^GET \/reviews\/:id[^:]*$/.test(name))
      .map((name) => `${name.slice(4).replace(":id", id)}?discussion=true`);
    async function pathsWithGuestText(who) {
      const found = [];
      for (const path of [...paths, "/reviews?q=guest"]) {
        let text = await (await who.request("GET", path)).text();
        if (path.includes("/share")) text = JSON.stringify(readLink(JSON.parse(text).url));
        if (/guest note|Gustav/.test(text)) found.push(/(\w+)\?/.exec(path)[1]);
      }
      return found;
    }
    expect(await pathsWithGuestText(owner)).toEqual(
      expect.arrayContaining(["annotations", "share", "markdown", "export", "timeline", "reviews"]),
    );
    expect(await pathsWithGuestText(agent)).toEqual([]);
  });

  test("passes once the owner sends it, until the guest rewords it", async () => {
    const { id, agentReads, annotations, agent, decision, guest, note, send } = await withGuest();
    await send("changes-requested");
    expect((await decision()).feedback).toMatch(/Gustav \(guest\)[^]*> guest note/);
    expect(await annotations(agent)).toMatchObject([{ text: "guest note", authorKind: "guest" }]);

    await guest.api("PATCH /reviews/:id/entries/:entryId", {
      id,
      entryId: note.id,
      text: "swapped",
    });
    expect(await agentReads()).not.toContain("swapped");
  });

  test("stays out of a decision that nobody previewed", async () => {
    const { id, agentReads, decision, member, owner, verdict } = await withGuest();
    await owner.api("POST /reviews/:id/reviewers", { id, emails: [member.email] });
    expect((await verdict(member, "approve")).status).toBe("approved");
    expect(await agentReads()).not.toContain("guest note");

    await owner.api("POST /reviews/:id/rounds", { id });
    await verdict(owner, "approve");
    expect(await agentReads()).not.toContain("guest note");

    await owner.api("POST /reviews/:id/rounds", { id });
    const { previewHash } = await owner.api("POST /reviews/:id/preview", { id });
    await verdict(owner, "approve", { previewHash });
    expect((await decision()).feedback).toContain("guest note");
  });

  test("passes when a member accepts that exact text", async () => {
    const { id, agent, agentReads, guest, member, note } = await withGuest();
    const accept = (who, text) =>
      who.api("POST /reviews/:id/entries/:entryId/acceptance", { id, entryId: note.id, text });
    await expect(accept(member, "an older text")).rejects.toMatchObject(problem("conflict"));
    for (const who of [agent, guest])
      await expect(accept(who, "guest note")).rejects.toMatchObject(problem("forbidden"));
    expect(await agentReads()).not.toContain("guest note");
    await accept(member, "guest note");
    expect(await agentReads()).toContain("guest note");
  });
});

test("a note keeps its imagePaths, as uploads or as images to supply", async () => {
  const { id, annotate, feedback, member } = await createTeamReview();
  const upload = await member.api("POST /reviews/:id/attachments", { id }, { body: png(4, 4) });
  const imagePaths = [`/api/v1/reviews/${id}/attachments/${upload.id}`, "/tmp/shot.png"];
  expect(await annotate(member, { type: "GLOBAL_COMMENT", imagePaths })).toMatchObject({
    imagePaths,
  });
  expect((await feedback()).match(/(?<=^- Image .*: ).*/gm)).toEqual([
    imagePaths[0],
    "not supplied",
  ]);
});

test("only a suggestion's empty code asks to remove its lines", async () => {
  const { annotate, feedback, member } = await createTeamReview(DIFF);
  const note = { filePath: "src/sum.ts", lineStart: 3, text: "Hm", suggestedCode: "" };
  await annotate(member, { ...note, type: "comment" });
  expect(await feedback()).not.toContain("remove these lines");
  await annotate(member, { ...note, type: "suggestion" });
  expect(await feedback()).toContain("remove these lines");
});
