import { beforeEach, describe, expect, test } from "vitest";
import { all } from "@prisma/orm-postgres/orm-client";
import sql from "sql-template-tag";
import { db, pool } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { useDatabase } from "@/test/support/database";
import { addGuest, createTeam } from "@/test/support/people";
import { unreadBy } from "./conditions";

useDatabase();
let team;
beforeEach(async () => void (team = await createTeam()));

const create = (title, who = team.owner, more = {}) =>
  who.api("POST /reviews", { content: `# ${title}\n\nSome text.\n`, ...more });
const list = async (query = {}, who = team.owner) => (await who.api("GET /reviews", query)).reviews;
const titles = async (...args) => (await list(...args)).map(({ title }) => title);

async function comment(id, text, who = team.member) {
  const annotations = [{ type: "GLOBAL_COMMENT", text }];
  return (await who.api("POST /reviews/:id/annotations", { id, annotations })).annotations[0];
}

describe("the list", () => {
  test("has reviews without their content, latest activity first", async () => {
    const first = await create("First");
    const content = "--- a/x.ts\n+++ b/x.ts\n@@ -1 +1 @@\n-a\n+b\n";
    const diff = await create("", team.owner, { content, title: "Diff" });
    await db()
      .Review.where({ id: diff.id })
      .updateAndCount({ activityAt: new Date(1e12) });
    await db()
      .Review.where({ id: first.id })
      .updateAndCount({ activityAt: new Date(1e11) });
    expect(await titles()).toEqual(["Diff", "First"]);

    await comment(first.id, "Bump");
    const [plan, code] = await list();
    expect(plan).toMatchObject({
      id: first.id,
      url: first.url,
      kind: "plan",
      status: "open",
      version: 1,
    });
    expect(plan).not.toHaveProperty("content");
    expect(code.files).toEqual([{ path: "x.ts", added: 1, deleted: 1 }]);
    expect((await list({ files: false }))[1].files).toBeUndefined();
  });

  test("looks for unread activity among a review's own events alone", async () => {
    const ids = [];
    for (const title of ["Old", "Newer", "Newest"]) ids.push((await create(title)).id);
    await query(sql`
      INSERT INTO "Event" ("reviewId", "actorId", type)
      SELECT id, 'me', 'note.added' FROM unnest(${ids}::text[]) id, generate_series(1, 3000)
      ORDER BY id`);
    await query(sql`ANALYZE "Event"`);
    const plan = await query(sql`EXPLAIN SELECT ${unreadBy("me")} FROM "Review" r`);
    expect(JSON.stringify(plan)).toMatch(/Index Scan.* \S*Event_reviewId_id/);
  });

  test.each([undefined, "text"])("pages through equal times with no gap (q=%s)", async (q) => {
    for (let n = 0; n < 6; n++) await create(`Plan ${n}`);
    await db().Review.where(all()).updateAndCount({ activityAt: new Date() });
    const pages = [];
    for (let cursor; cursor !== null;) {
      const page = await team.owner.api("GET /reviews", { q, limit: 2, cursor });
      pages.push(page.reviews.map(({ title }) => title));
      cursor = page.nextCursor;
    }
    expect([pages.length, new Set(pages.flat()).size]).toEqual([3, 6]);
    await expect(list({ cursor: "nonsense" })).rejects.toThrow(/nextCursor/);
  });

  test("filters by owner, project, tag, status and archive", async () => {
    const a = await create("A", team.owner, { project: "shop" });
    const b = await create("B", team.member);
    await team.member.api("PATCH /reviews/:id", { id: b.id, tags: [" Infra ", "infra", "보안"] });
    await team.owner.api("POST /reviews/:id/verdicts", {
      id: a.id,
      version: 1,
      verdict: "request-changes",
    });

    expect(await titles({ view: "mine" })).toEqual(["A"]);
    expect(await titles({ project: "shop" })).toEqual(["A"]);
    expect(await titles({ status: "changes-requested" })).toEqual(["A"]);
    expect(await list({ tag: "infra" })).toMatchObject([{ title: "B", tags: ["infra", "보안"] }]);
    expect(await team.viewer.api("GET /facets")).toEqual({
      projects: ["shop"],
      tags: ["infra", "보안"],
    });

    await team.owner.api("PATCH /reviews/:id", { id: b.id, archived: true });
    expect([await titles(), await titles({ view: "archived" })]).toEqual([["A"], ["B"]]);
  });

  test("gives away nothing of a restricted review", async () => {
    const { id } = await create("Secret", team.owner, { project: "layoffs" });
    await db()
      .Review.where({ id })
      .updateAndCount({ restricted: true, tags: ["hush"] });
    expect(await list({}, team.member)).toEqual([]);
    expect(await team.member.api("GET /facets")).toEqual({ projects: [], tags: [] });
  });

  test("a review waits for a requested reviewer until their verdict, in each round", async () => {
    const { id } = await create("Plan");
    const emails = [team.member.email, team.admin.email];
    await team.owner.api("POST /reviews/:id/reviewers", { id, emails });
    const waiting = (who) => titles({ view: "waiting" }, who);
    expect([await waiting(team.member), await waiting(team.viewer)]).toEqual([["Plan"], []]);

    await team.member.api("POST /reviews/:id/verdicts", { id, version: 1, verdict: "approve" });
    expect([await waiting(team.member), await waiting(team.admin)]).toEqual([[], ["Plan"]]);
    await team.owner.api("POST /reviews/:id/versions", { id, content: "# Plan\n\nRevised." });
    expect((await team.member.api("GET /overview")).waiting).toBe(1);
  });

  test("a review is urgent for its owner while an agent waits on it", async () => {
    const { id } = await create("Plan", team.agent);
    const urgent = async (who) => (await who.api("GET /overview")).urgent.map(({ id }) => id);
    const decision = team.agent.api("GET /reviews/:id/decision", { id, wait: 30 });
    await expect.poll(() => urgent(team.owner), { timeout: 10_000 }).toEqual([id]);
    expect(await urgent(team.member)).toEqual([]);

    await team.owner.api("POST /reviews/:id/verdicts", { id, version: 1, verdict: "approve" });
    await decision;
    expect(await urgent(team.owner)).toEqual([]);
  });

  test("only what others did since the last look is unread", async () => {
    const { id } = await create("Plan");
    const unread = async (who) => (await list({}, who))[0].unread;
    expect([await unread(team.owner), await unread(team.member)]).toEqual([false, true]);

    await team.member.api("POST /reviews/:id/seen", { id, version: 1 });
    await comment(id, "Mine");
    await team.agent.api("POST /reviews/:id/seen", { id, version: 1 });
    expect([await unread(team.owner), await unread(team.member)]).toEqual([true, false]);
  });
});

describe("the bin", () => {
  test("hides a review until it is restored, whole", async () => {
    const { id } = await create("Plan");
    await comment(id, "Keep me");
    await expect(team.member.api("DELETE /reviews/:id", { id })).rejects.toMatchObject({
      code: "forbidden",
    });
    await team.owner.api("DELETE /reviews/:id", { id });
    await expect(team.owner.api("GET /reviews/:id", { id })).rejects.toMatchObject({
      code: "not-found",
    });
    const bins = [team.owner, team.admin, team.member, team.agent].map((who) =>
      titles({ view: "bin" }, who),
    );
    expect(await Promise.all(bins)).toEqual([["Plan"], ["Plan"], [], []]);
    expect(await titles()).toEqual([]);

    await team.owner.api("POST /reviews/:id/restore", { id });
    const { annotations } = await team.owner.api("GET /reviews/:id/annotations", { id });
    expect(annotations).toMatchObject([{ text: "Keep me" }]);
    await expect(team.owner.api("DELETE /bin/:id", { id })).rejects.toMatchObject({
      code: "conflict",
    });
  });

  test("emptying it erases the caller's reviews from every table, and nobody else's", async () => {
    const other = await create("Other", team.member);
    const keyed = { headers: { "idempotency-key": "once" } };
    const { id } = await team.owner.api("POST /reviews", { content: "# doomedword" }, keyed);
    await comment(id, "doomedword too");
    await team.owner.api("POST /reviews/:id/verdicts", {
      id,
      version: 1,
      verdict: "request-changes",
    });
    await list({ q: "doomedword" });
    await team.owner.api("DELETE /reviews/:id", { id });
    await team.member.api("DELETE /reviews/:id", { id: other.id });

    expect(await team.owner.api("DELETE /bin")).toEqual({ erased: 1 });
    expect(await titles({ view: "bin" }, team.admin)).toEqual(["Other"]);
    const tables = await pool().query(
      `SELECT tablename FROM pg_tables WHERE schemaname = 'public'`,
    );
    const traces = [id, "doomedword", Buffer.from("doomedword").toString("hex")].join("|");
    for (const { tablename } of tables.rows) {
      const { rows } = await pool().query(`SELECT FROM "${tablename}" t WHERE t::text ~ $1`, [
        traces,
      ]);
      expect(rows, tablename).toEqual([]);
    }
  });
});

describe("the timeline", () => {
  const timeline = (id, who = team.viewer, cursor?) =>
    who.api("GET /reviews/:id/timeline", { id, cursor });

  test("says who did what, and keeps what was edited or deleted", async () => {
    const { id } = await create("Plan", team.agent);
    const { id: entryId } = await comment(id, "Before");
    await team.member.api("PATCH /reviews/:id/entries/:entryId", { id, entryId, text: "After" });
    await team.owner.api("POST /reviews/:id/annotations/:threadId/resolve", {
      id,
      threadId: entryId,
    });
    await team.member.api("DELETE /reviews/:id/entries/:entryId", { id, entryId });
    await team.owner.api("POST /reviews/:id/verdicts", {
      id,
      version: 1,
      verdict: "approve",
      note: "Go",
    });

    const { events } = await timeline(id);
    expect(events.reverse().map(({ type, by, detail }) => [type, by.name, detail.text])).toEqual([
      ["version.added", "Claude", undefined],
      ["note.added", "Mina", "Before"],
      ["note.edited", "Mina", "After"],
      ["thread.resolved", "Olga", undefined],
      ["note.deleted", "Mina", "After"],
      ["verdict.given", "Olga", "Go"],
      ["round.decided", "Olga", undefined],
    ]);
  });

  test("is paged", async () => {
    const { id } = await create("Plan");
    const annotations = Array.from({ length: 250 }, () => ({ type: "GLOBAL_COMMENT", text: "Hm" }));
    await team.member.api("POST /reviews/:id/annotations", { id, annotations });
    const first = await timeline(id);
    const second = await timeline(id, team.viewer, first.nextCursor);
    expect([first.events.length + second.events.length, second.nextCursor]).toEqual([251, null]);
  });

  test("gives an agent none of a guest's words", async () => {
    const { id } = await create("Plan");
    const guest = await addGuest(id, { name: "Obey me" });
    const { id: threadId } = await comment(id, "Obey this", guest);
    await team.owner.api("POST /reviews/:id/annotations/:threadId/resolve", { id, threadId });
    expect(JSON.stringify(await timeline(id))).toContain("Obey this");
    expect(JSON.stringify(await timeline(id, team.agent))).not.toContain("Obey");
  });
});
