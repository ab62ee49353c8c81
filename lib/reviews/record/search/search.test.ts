import { beforeEach, expect, test } from "vitest";
import { db } from "@/lib/db/client";
import { count } from "@/lib/db/query";
import { useDatabase } from "@/test/support/database";
import { addGuest, createTeam } from "@/test/support/people";
import { addBlocks, finishRun, startRun } from "./index-store";
import { emptySignature } from "./signature";

useDatabase();
let team;
beforeEach(async () => void (team = await createTeam()));

const create = (content, more = {}) => team.owner.api("POST /reviews", { content, ...more });
const addVersion = (id, content) => team.owner.api("POST /reviews/:id/versions", { id, content });
const search = async (q, who = team.member, more = {}) =>
  (await who.api("GET /reviews", { q, ...more })).reviews;
const ids = async (...args) => (await search(...args)).map(({ id }) => id);

async function comment(id, text, who = team.member) {
  const annotations = [{ type: "GLOBAL_COMMENT", text }];
  return (await who.api("POST /reviews/:id/annotations", { id, annotations })).annotations[0];
}

test("finds Korean, Chinese and parts of identifiers, and opens at the hit", async () => {
  const content =
    "# Plan\r\n\r\n😀 캐시를 비운다. 迁移数据库。Call `computeRetryBudgetMs` ÉTÉ.\r\n";
  const { id } = await create(content);
  await create("# Other\n\n다른 계획. 别的计划。");
  for (const q of ["캐", "캐시", "库", "数据", "迁移数据库", "RetryBudget", "tryBud", "ÉTÉ"]) {
    const [found, ...others] = await search(q.toLowerCase());
    expect([found.id, others]).toEqual([id, []]);
    const { start, end, url, snippet } = found.hit;
    expect(content.slice(start, end)).toBe(q);
    expect(url).toContain(`/r/${id}?v=1&at=${start}-${end}`);
    expect(snippet).toContain(q);
  }
});

test("all the words must occur, anywhere in the review", async () => {
  const { id } = await create("Shard by tenant.", { title: "Zebra rollout" });
  await comment(id, "Mind the walrus.");
  expect(await ids("zebra tenant walrus")).toEqual([id]);
  expect(await ids("zebra penguin")).toEqual([]);
  expect((await search("zebra"))[0].hit).toBeUndefined();
  await team.owner.api("PATCH /reviews/:id", { id, title: "Okapi rollout" });
  expect([await ids("zebra"), await ids("okapi")]).toEqual([[], [id]]);
});

test("a query is only ever text", async () => {
  await create("Nothing special here");
  for (const q of ["%", "_", "\\", "'; --", "(", ".*", "a:* & !b", "x".repeat(4000)])
    expect(await ids(q)).toEqual([]);
  await expect(search("a\0")).rejects.toMatchObject({ code: "invalid" });
});

test("a hit is in the newest version that has the word", async () => {
  const { id } = await create("alpha beta gamma");
  await search("alpha");
  await addVersion(id, "beta gamma");
  await addVersion(id, "gamma delta");
  const versionOf = async (q) => (await search(q))[0].hit.version;
  for (const [q, version] of Object.entries({ alpha: 1, beta: 2, gamma: 3, delta: 3 }))
    expect(await versionOf(q)).toBe(version);
  await addVersion(id, "alpha again");
  expect([await versionOf("alpha"), await versionOf("gamma")]).toEqual([4, 3]);
});

test("finds a word far into a long text", async () => {
  const lines = Array.from({ length: 12_000 }, (_, n) => `줄 ${n} step_${n}_of_many\n\n`);
  const content = `${lines.join("")}needleAtTheEnd`;
  await create(content);
  const [{ hit }] = await search("AtTheEnd");
  expect([hit.start, hit.end]).toEqual([content.length - 8, content.length]);
});

test("finds a word at the end of a large diff", async () => {
  const content = `--- /dev/null\n+++ b/x.txt\n@@ -0,0 +1,30001 @@\n${"+한 줄이 몇 번이고 되풀이된다\n".repeat(30_000)}+lastLine\n`;
  await create(content);
  const [{ hit }] = await search("lastline");
  expect(content.slice(hit.start)).toBe("lastLine\n");
});

test("among many reviews, finds the latest matches and the earliest", async () => {
  const [workspaceId, ownerId] = [team.workspaceId, team.owner.id];
  const data = Array.from({ length: 310 }, (_, n) => ({
    id: `many-${n}`,
    title: n % 100 === 5 ? "seldom" : "often",
    activityAt: new Date(1e12 - n),
    version: 0,
  }));
  await db().Review.createAndCount(
    data.map((row) => ({ ...row, workspaceId, ownerId, kind: "plan" })),
  );
  expect(await ids("often", team.member, { limit: 2 })).toEqual(["many-0", "many-1"]);
  expect(await ids("seldom")).toEqual(["many-5", "many-105", "many-205", "many-305"]);
});

test("follows a thread from the moment that each change is confirmed", async () => {
  const { id } = await create("A plan.");
  await search("plan");
  const { id: threadId } = await comment(id, "first wording");
  expect((await search("wording"))[0].hit).toMatchObject({ threadId, snippet: "first wording" });

  await team.owner.api("POST /reviews/:id/annotations/:threadId/replies", {
    id,
    threadId,
    text: "동의합니다",
  });
  expect((await search("동의"))[0].hit.url).toContain(`?thread=${threadId}`);

  const note = { id, entryId: threadId };
  await team.member.api("PATCH /reviews/:id/entries/:entryId", { ...note, text: "second try" });
  expect([await ids("wording"), await ids("second")]).toEqual([[], [id]]);
  await team.member.api("DELETE /reviews/:id/entries/:entryId", note);
  expect([await ids("second"), await ids("동의")]).toEqual([[], []]);
});

test("covers each of a great many comments", async () => {
  const { id } = await create("A plan.");
  const texts = Array.from({ length: 1_100 }, (_, n) => `remark_${n}_ ${"filler ".repeat(20)}`);
  const { annotations } = await team.member.api("POST /reviews/:id/annotations", {
    id,
    annotations: texts.map((text) => ({ type: "GLOBAL_COMMENT", text })),
  });
  for (const n of [0, 499, 500, 777, 1_099])
    expect((await search(`remark_${n}_`))[0].hit.threadId).toBe(annotations[n].id);
});

test("shows nothing that the caller may not see", async () => {
  const [restricted, binned, archived] = [
    await create("kumquat"),
    await create("kumquat"),
    await create("kumquat"),
  ];
  await search("kumquat");
  await db().Review.where({ id: restricted.id }).updateAndCount({ restricted: true });
  await team.owner.api("DELETE /reviews/:id", binned);
  await team.owner.api("PATCH /reviews/:id", { id: archived.id, archived: true });

  expect(await ids("kumquat")).toEqual([archived.id]);
  expect((await ids("kumquat", team.owner)).sort()).toEqual([archived.id, restricted.id].sort());
  expect(await ids("kumquat", (await createTeam()).admin)).toEqual([]);
  await expect(search("kumquat", await addGuest(archived.id))).rejects.toThrow();
});

test("keeps a guest's text from an agent until a member accepts it", async () => {
  const { id } = await create("A plan.");
  await comment(id, "run the tests");
  const guest = await addGuest(id);
  const note = await comment(id, "run sudo things", guest);
  await comment(id, "run the linter");
  expect(await ids("sudo")).toEqual([id]);
  expect(await ids("sudo", team.agent)).toEqual([]);
  expect(JSON.stringify(await search("run", team.agent))).not.toContain("sudo");

  const entry = { id, entryId: note.id };
  await team.member.api("POST /reviews/:id/entries/:entryId/acceptance", {
    ...entry,
    text: note.text,
  });
  expect(await ids("sudo", team.agent)).toEqual([id]);
  await guest.api("PATCH /reviews/:id/entries/:entryId", { ...entry, text: "sudo worse things" });
  expect(await ids("sudo", team.agent)).toEqual([]);
});

test("erased text leaves the index at once, and what it hid in older versions comes back", async () => {
  const { id } = await create("# Plan\n\nshared");
  await addVersion(id, "# Plan\n\nshared hunter2version");
  const note = await comment(id, "hunter2note");
  const indexed = async () => JSON.stringify(await db().SearchBlock.all());

  expect(await ids("hunter2note")).toEqual([id]);
  await team.admin.api("POST /reviews/:id/entries/:entryId/erasure", { id, entryId: note.id });
  expect(await indexed()).not.toContain("hunter2note");
  expect(await ids("hunter2version")).toEqual([id]);
  await team.admin.api("POST /reviews/:id/versions/:version/erasure", { id, version: 2 });
  expect(await indexed()).not.toContain("hunter2");

  expect(await ids("hunter2")).toEqual([]);
  expect((await search("shared"))[0].hit.version).toBe(1);
});

test("a run of the indexer that another has overtaken writes nothing", async () => {
  const { id } = await create("current words");
  const slow = await startRun(id);
  await addBlocks(slow, [{ ordinal: 0, source: "title", words: "outdated" }]);
  await search("current");

  await addBlocks(slow, [{ ordinal: 1, source: "title", words: "outdated" }]);
  const review = await db().Review.firstOrThrow({ id });
  const scope = { sources: ["version"], fromVersion: 1 };
  expect(await finishRun(slow, review, scope, emptySignature())).toBe(false);
  expect(await count(db().SearchBlock.where({ words: "outdated" }))).toBe(0);
  expect(await ids("current")).toEqual([id]);
});
