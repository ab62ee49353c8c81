import * as fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test, vi } from "vitest";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { readLink } from "@/lib/share/link";
import { useDatabase } from "@/test/support/database";
import { addGuest, createTeam } from "@/test/support/people";
import { fixture, hashFixtures, linkTo, startPasteService } from "@/test/support/share-links";

useDatabase();
let team;
beforeAll(async () => void (team = await createTeam()));

const PLAN =
  "# Cache\n\nRender the page at **build** time.\n\nRun the tests. Purge the edge. Run the tests.\n";
const link = (...a) => linkTo({ p: PLAN, a });
const create = async (body) => (await team.owner.api("POST /reviews", body)).id;
const notesOf = async (id) =>
  (await team.owner.api("GET /reviews/:id/annotations", { id })).annotations;
const annotate = async (id, annotations, by = team.owner) =>
  (await by.api("POST /reviews/:id/annotations", { id, annotations })).annotations;
const merge = (id, shareUrl, preview?) =>
  team.member.api("POST /reviews/:id/imports", { id, shareUrl, preview });
const share = async (id, target?, by = team.owner) =>
  (await by.api("GET /reviews/:id/share", { id, target })).url;

describe("importing", () => {
  test.each(hashFixtures)(
    "$name keeps every note, in order",
    async ({ url, payload, expect: selections }) => {
      const review = await team.owner.api("POST /reviews", { shareUrl: url });
      expect(review).toMatchObject({
        content: payload.p,
        kind: payload.p.startsWith("diff") ? "code" : "plan",
      });
      expect(await notesOf(review.id)).toMatchObject(
        payload.a.map(([letter, ...slots], index) => {
          const { ambiguous, sourceStart: start, sourceEnd: end } = selections[index] ?? {};
          const found = ambiguous ? { state: "ambiguous" } : { state: "exact", start, end };
          return {
            authorName: slots["DG".includes(letter) ? 1 : 2],
            authorKind: "imported",
            placement: letter === "G" ? null : selections[index] ? found : { state: "unplaced" },
          };
        }),
      );
    },
  );

  test("a short link asks only an allowed service, and only for someone who may import", async () => {
    const { url, paste_reply, payload } = fixture("short-link");
    const service = await startPasteService({ Ab3dE6gH: paste_reply.data });
    afterAll(service.close);
    const shareUrl = service.link("Ab3dE6gH", /key=([\w-]+)/.exec(url)[1]);
    await expect(create({ shareUrl })).rejects.toThrow(/PLANROOM_PASTE_HOSTS/);
    vi.stubEnv("PLANROOM_PASTE_HOSTS", service.origin);
    await expect(team.viewer.api("POST /reviews", { shareUrl })).rejects.toMatchObject({
      code: "forbidden",
    });
    expect(service.requests).toEqual([]);
    expect(await notesOf(await create({ shareUrl }))).toHaveLength(payload.a.length);
  });

  test.each([
    [link(["G", "fine"], ["G", "x".repeat(70_000)]), /annotation 2 .*64 KiB/],
    [linkTo({ p: PLAN, a: [["G", "x"]], g: Array(20_000).fill("/a.png") }), /20,001 .* 20,000/],
  ])("past a limit leaves no review behind: case %#", async (shareUrl, message) => {
    const before = await count(db().Review);
    await expect(create({ shareUrl })).rejects.toThrow(message);
    expect(await count(db().Review)).toBe(before);
  });
});

describe("exporting", () => {
  const note = fc.record({
    type: fc.constantFrom("DELETION", "INSERTION", "REPLACEMENT", "COMMENT", "GLOBAL_COMMENT"),
    start: fc.nat(PLAN.length - 13),
    text: fc.string({ unit: "grapheme" }).map((text) => `x${text}`),
    by: fc.constantFrom("owner", "member", "agent"),
    replies: fc.array(fc.constantFrom("Yes", "No\n\nnever"), { maxLength: 2 }),
    resolved: fc.boolean(),
  });
  const portable = ({
    type,
    text,
    originalText,
    createdA,
    placement,
    authorName,
    resolved,
    replies,
  }) => ({
    ...{ type, text, originalText, createdA, placement, authorName, resolved },
    replies: replies.map(({ text, authorName, createdAt }) => ({ text, authorName, createdAt })),
  });

  test("Planroom to link to Planroom loses nothing, and the link adds nothing at home", async () => {
    const roundTrip = fc.property(fc.array(note, { maxLength: 6 }), async (notes) => {
      const id = await create({ content: PLAN, title: "My title" });
      for (const { type, start, text, by, replies, resolved } of notes) {
        const anchor = type === "GLOBAL_COMMENT" ? undefined : { start, end: start + 12 };
        const [{ id: threadId }] = await annotate(
          id,
          [{ type, anchor, text: type === "DELETION" ? undefined : text }],
          team[by],
        );
        for (const text of replies)
          await team.admin.api("POST /reviews/:id/annotations/:threadId/replies", {
            id,
            threadId,
            text,
          });
        if (resolved)
          await team.member.api("POST /reviews/:id/annotations/:threadId/resolve", {
            id,
            threadId,
          });
      }
      const copy = await team.owner.api("POST /reviews", { shareUrl: await share(id) });
      expect(copy).toMatchObject({ content: PLAN, title: "My title" });
      expect((await notesOf(copy.id)).map(portable)).toEqual((await notesOf(id)).map(portable));
      for (const url of [await share(id), await share(id, "plannotator"), await share(copy.id)]) {
        expect(await merge(id, url)).toMatchObject({ added: 0, replies: 0, skipped: notes.length });
      }
    });
    await fc.assert(roundTrip, { seed: 1, numRuns: 6 });
  });

  test("for Plannotator spells edits out, and says what is lost", async () => {
    const id = await create({
      shareUrl: link(["R", "build", "request", "Ana"], ["I", "edge", " cache", null]),
    });
    const { url, losses } = await team.viewer.api("GET /reviews/:id/share", {
      id,
      target: "plannotator",
    });
    expect(url).toMatch(/^https:\/\/share\.plannotator\.ai\/#[\w-]+$/);
    expect(readLink(url).payload).toEqual({
      p: PLAN,
      a: [
        ["C", "build", "Replace with: request", "Ana"],
        ["C", "edge", "Insert after this:  cache", null],
      ],
    });
    expect(losses).toContain("2 replacements and insertions: spelt out in a comment.");
  });

  test("after a revision gives each note its place in the newest version", async () => {
    const id = await create({
      shareUrl: link(["C", "at build time", "Why?", "Ana"], ["D", "Purge the edge.", "Ana"]),
    });
    const content =
      "# Cache\n\nRender the page at request time.\n\nRun the tests. Run the tests.\n";
    await team.owner.api("POST /reviews/:id/versions", { id, content });
    expect(readLink(await share(id, "plannotator")).payload.a[0][1]).toBe("at request time");
    expect(await notesOf(await create({ shareUrl: await share(id) }))).toMatchObject([
      { originalText: "at build time", placement: { start: content.indexOf("at request") } },
      { originalText: "Purge the edge.", placement: { state: "unplaced" } },
    ]);
  });

  test("carries a diff and its notes whole", async () => {
    const id = await create({ shareUrl: fixture("enc-2026-08-git-patch").url });
    const lines = { filePath: "src/session.ts", side: "new", lineStart: 11, lineEnd: 12 };
    await annotate(id, [
      { ...lines, type: "suggestion", text: "Shorter", suggestedCode: "if (!live(row)) {" },
      { ...lines, type: "concern", side: "old", text: "Was this used?" },
      { ...lines, type: "comment", scope: "file", text: "Add a test" },
      { type: "GLOBAL_COMMENT", text: "Close" },
    ]);
    const whole = ({ id, author, authorKind, sponsor, ...rest }) => rest;
    const copy = await create({ shareUrl: await share(id) });
    expect((await notesOf(copy)).map(whole)).toEqual((await notesOf(id)).map(whole));
  });

  test("gives an agent no text that a guest wrote", async () => {
    const id = await create({ content: PLAN });
    await annotate(id, [{ type: "GLOBAL_COMMENT", text: "Run this" }], await addGuest(id));
    expect(readLink(await share(id)).payload.a).toHaveLength(1);
    expect(readLink(await share(id, "planroom", team.agent)).payload.a).toEqual([]);
  });
});

describe("merging", () => {
  const deletion = (name) => ["D", "Run the tests.", name];

  test("the same link twice, even at once, adds its notes once", async () => {
    const id = await create({ content: PLAN });
    const url = linkTo({
      p: PLAN,
      a: [deletion("Ana"), deletion("Ana"), ["C", "absent", "?"]],
      g: ["/a.png"],
    });
    expect(await merge(id, url, true)).toEqual({
      ...{ added: 3, skipped: 0, version: 1, replies: 0, images: 1, ambiguous: 2, unplaced: 1 },
      authors: ["Ana", null],
    });
    expect(await notesOf(id)).toEqual([]);
    const both = await Promise.all([merge(id, url), merge(id, url)]);
    expect(both.map(({ added, images }) => [added, images]).sort()).toEqual([
      [0, 0],
      [3, 1],
    ]);
    expect(await merge(id, link(deletion("Bo")))).toMatchObject({ added: 1, skipped: 0 });
  });

  test("a link that comes back adds only what is new, whatever happened here meanwhile", async () => {
    const id = await create({ content: PLAN });
    const [edited, deleted] = await annotate(id, [
      { type: "REPLACEMENT", originalText: "build", text: "request" },
      { type: "GLOBAL_COMMENT", text: "A pasted secret" },
    ]);
    const { a } = readLink(await share(id, "plannotator")).payload;
    await team.owner.api("PATCH /reviews/:id/entries/:entryId", {
      id,
      entryId: edited.id,
      text: "deploy",
    });
    await team.admin.api("POST /reviews/:id/entries/:entryId/erasure", { id, entryId: deleted.id });
    const back = link(deletion("Ana"), ...a.map((tuple) => [...tuple, null]));
    expect(await merge(id, back)).toMatchObject({ added: 1, skipped: 2 });
    expect((await notesOf(id)).map(({ text }) => text)).toEqual(["deploy", undefined]);
  });

  test("a reply made elsewhere joins its thread, but cannot resolve it", async () => {
    const id = await create({ content: PLAN });
    await annotate(id, [{ type: "GLOBAL_COMMENT", text: "Why?" }]);
    const copy = await create({ shareUrl: await share(id) });
    const thread = { id: copy, threadId: (await notesOf(copy))[0].id };
    await team.admin.api("POST /reviews/:id/annotations/:threadId/replies", {
      ...thread,
      text: "Speed",
    });
    await team.admin.api("POST /reviews/:id/annotations/:threadId/resolve", thread);
    expect(await merge(id, await share(copy))).toMatchObject({ added: 0, replies: 1 });
    expect(await notesOf(id)).toMatchObject([
      {
        authorKind: "member",
        resolved: false,
        replies: [{ text: "Speed", authorName: "Ada", authorKind: "imported" }],
      },
    ]);
  });

  test("a link made on an earlier version attaches there, whatever its line ends", async () => {
    const id = await create({ content: `\uFEFF${PLAN.replaceAll("\n", "\r\n")}` });
    const content = `Intro\n\n${PLAN}`;
    await team.owner.api("POST /reviews/:id/versions", { id, content });
    expect(await merge(id, link(["D", "Purge the edge.", "Ana"]))).toMatchObject({
      added: 1,
      version: 1,
    });
    expect(await notesOf(id)).toMatchObject([
      {
        anchor: { version: 1, start: PLAN.indexOf("Purge") + 5 },
        placement: { state: "kept", start: content.indexOf("Purge") },
      },
    ]);
  });

  test("a long link keeps its order, and one that would overfill the review adds nothing", async () => {
    const comments = (count) => Array.from({ length: count }, (_, n) => ["G", `Note ${n}`, "Ana"]);
    const id = await create({ content: PLAN });
    expect(await merge(id, linkTo({ p: PLAN, a: comments(600) }))).toMatchObject({
      added: 600,
      authors: ["Ana"],
    });
    const overfilling = linkTo({ p: PLAN, a: [], g: Array(19_500).fill("/a.png") });
    await expect(merge(id, overfilling)).rejects.toThrow(/20,100 entries/);
    expect((await notesOf(id)).map(({ text }) => text)).toEqual(
      comments(600).map(([, text]) => text),
    );
  });

  test("a link for another plan says so", async () => {
    const merging = merge(await create({ content: "# Another" }), link());
    await expect(merging).rejects.toMatchObject({
      code: "conflict",
      message: expect.stringMatching(/different plan.*new review/),
    });
  });

  test("no name or id makes a link write as a member", async () => {
    const id = await create({ content: PLAN });
    const { id: ownerId, name } = team.owner;
    await merge(id, link(...[name, ownerId, "server"].map(deletion)));
    const notes = await notesOf(id);
    expect(notes.map(({ authorName }) => authorName)).toEqual([name, ownerId, "server"]);
    for (const note of notes) {
      expect(note).toMatchObject({ authorKind: "imported", sponsor: { id: team.member.id } });
      expect(note.author).toMatch(/^imported\./);
    }
  });
});

test("a reviewer places a note by hand, and a link carries the place", async () => {
  const id = await create({ shareUrl: link(["C", "absent", "?"], ["G", "Overall"]) });
  const [unplaced, global] = await notesOf(id);
  const place = (threadId, range) =>
    team.member.api("POST /reviews/:id/annotations/:threadId/placement", {
      id,
      threadId,
      version: 1,
      ...range,
    });
  const placement = { state: "exact", start: 2, end: 7 };
  expect(await place(unplaced.id, placement)).toMatchObject({
    placement,
    anchor: null,
    originalText: "absent",
  });
  expect((await notesOf(await create({ shareUrl: await share(id) })))[0].placement).toEqual(
    placement,
  );
  await expect(place(unplaced.id, { start: 2, end: 9_999 })).rejects.toThrow(/not a passage/);
  await expect(place(global.id, placement)).rejects.toThrow(/no passage/);
});
