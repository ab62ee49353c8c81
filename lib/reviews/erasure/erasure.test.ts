import { describe, expect, test } from "vitest";
import sql from "sql-template-tag";
import { identityOf } from "@/lib/access/actor";
import { db, pool } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { writeEntries } from "@/lib/sync/entries";
import { useDatabase } from "@/test/support/database";
import { png } from "@/test/support/images";
import { createTeamReview, DIFF, PLAN, problem, rangeOf } from "@/test/support/reviews";
import { openReview } from "../open-review";

useDatabase();

/** Searches every row of every table, as text and as bytes. */
async function tablesHolding(secret) {
  const tables = await pool().query("SELECT tablename FROM pg_tables WHERE schemaname = 'public'");
  const forms = [secret, Buffer.from(secret).toString("hex")].join("|");
  const holding = [];
  for (const { tablename } of tables.rows) {
    const found = await pool().query(`SELECT FROM "${tablename}" t WHERE t::text ~* $1`, [forms]);
    if (found.rowCount) holding.push(tablename);
  }
  return holding;
}

test("an erased note leaves no trace, nor do its replies, even deleted ones", async () => {
  const { id, admin, annotations, comment, decision, member, owner, send } =
    await createTeamReview();
  const { id: threadId } = await comment(member, "Redis", "password is hunterone");
  await comment(member, "Goal", "This one stays");
  const input = { id, threadId, text: "hunterone, really?" };
  const { replies } = await owner.api("POST /reviews/:id/annotations/:threadId/replies", input);
  await send("changes-requested");
  await owner.api("DELETE /reviews/:id/entries/:entryId", { id, entryId: replies[0].id });
  await owner.api("GET /reviews", { q: "hunterone" });
  expect(await tablesHolding("hunterone")).toEqual(expect.arrayContaining(["Decision", "Event"]));

  const erase = (who, entryId) =>
    who.api("POST /reviews/:id/entries/:entryId/erasure", { id, entryId });
  await expect(erase(owner, threadId)).rejects.toMatchObject(problem("forbidden"));
  await expect(erase(admin, "unknown")).rejects.toMatchObject(problem("not-found"));
  await erase(admin, threadId);
  await erase(admin, threadId);

  expect(await tablesHolding("hunterone")).toEqual([]);
  expect(await annotations()).toMatchObject([{ text: "This one stays" }]);
  expect((await decision()).feedback).toMatch(/1 open note\.[^]*> This one stays/);
});

describe("an erased note's images", () => {
  async function createIllustratedReview() {
    const review = await createTeamReview();
    const { id, admin, annotate, member } = review;
    const upload = async () =>
      (await member.api("POST /reviews/:id/attachments", { id }, { body: png(4, 4) })).id;
    return {
      ...review,
      upload,
      post: (image) => annotate(member, { type: "GLOBAL_COMMENT", text: "See", images: [image] }),
      erase: (entryId) => admin.api("POST /reviews/:id/entries/:entryId/erasure", { id, entryId }),
      stored: async () =>
        (await db().Attachment.where({ reviewId: id }).all()).map(({ id }) => id).sort(),
    };
  }

  test.each([
    ["as it is", () => ({})],
    ["after it was deleted", (note) => ({ remove: [note.id] })],
    ["after an edit took them off", (note) => ({ put: [{ ...note, images: [] }] })],
  ])("go with it %s, and its author's others stay", async (_, change) => {
    const { id, erase, member, post, stored, upload } = await createIllustratedReview();
    const [secret, other] = [await upload(), await upload()];
    const note = await post({ path: "secret.png", attachment: secret });
    await post({ path: "other.png", attachment: other });
    await writeEntries(id, identityOf(member.actor), (entries) => change(entries.get(note.id)));
    await query(sql`UPDATE "Event" SET at = at - interval '1 minute'`);
    await query(sql`UPDATE "Attachment" SET "createdAt" = "createdAt" - interval '2 minutes'`);
    const inDraft = await upload();

    await erase(note.id);
    await erase(note.id);
    expect(await stored()).toEqual([other, inDraft].sort());
  });

  test("on the whole review go after they were deleted, from the decision too", async () => {
    const { id, decision, erase, member, post, send, stored, upload } =
      await createIllustratedReview();
    const [attachment, other] = [await upload(), await upload()];
    await post({ path: "other.png", attachment: other });
    const image = await member.api("POST /reviews/:id/images", {
      id,
      attachment,
      name: "huntersix",
    });
    await send("changes-requested");
    await member.api("DELETE /reviews/:id/entries/:entryId", { id, entryId: image.id });
    expect((await decision()).feedback).toContain("huntersix");

    const [deletion] = (await member.api("GET /reviews/:id/timeline", { id })).events;
    await erase(deletion.entryId);
    expect(await stored()).toEqual([other]);
    expect(await tablesHolding("huntersix")).toEqual([]);
  });

  test("include one that someone supplied, once no other note names its path", async () => {
    const { id, erase, member, post, stored, upload } = await createIllustratedReview();
    const [path, attachment] = ["/tmp/hunterfive.png", await upload()];
    const [first, second] = [await post({ path }), await post({ path })];
    await member.api("POST /reviews/:id/supplied-images", { id, path, attachment });
    await erase(first.id);
    expect(await stored()).toEqual([attachment]);
    await erase(second.id);
    expect(await stored()).toEqual([]);
    expect(await tablesHolding("hunterfive")).toEqual([]);
  });
});

test("an erased version leaves no trace, and its threads keep their place", async () => {
  const leaked = PLAN.replace("Add a cache", "Use huntertwo").replace("Redis", "huntertwo");
  const { id, admin, annotations, comment, member, revise, send, state } =
    await createTeamReview(leaked);
  await comment(member, "Put huntertwo in front", "Remove the key");
  await comment(member, "Stale results", "How stale?");
  await send("changes-requested");
  await revise(PLAN);
  await send("approved", { version: 2 });
  const pages = async () =>
    JSON.stringify([
      await openReview(member.actor, id, { version: 1 }),
      await openReview(member.actor, id, { since: 1 }),
      await annotations(),
      await member.api("GET /reviews", { q: "huntertwo" }),
    ]);
  expect(await pages()).toContain("huntertwo");

  await admin.api("POST /reviews/:id/versions/:version/erasure", { id, version: 1 });
  expect(await tablesHolding("huntertwo")).toEqual([]);
  expect(await pages()).not.toContain("huntertwo");
  expect(await state()).toMatchObject({
    title: "Add a cache",
    versions: [{ erased: true }, { erased: false }],
  });
  expect(await annotations()).toMatchObject([
    { text: "Remove the key" },
    { text: "How stale?", placement: rangeOf(PLAN, "Stale results") },
  ]);
  await expect(member.api("GET /reviews/:id/source-diff", { id, from: 1 })).rejects.toMatchObject(
    problem("gone"),
  );
});

test("an erased newest version releases no agent, and can be followed by another", async () => {
  const { id, admin, annotate, decision, feedback, member, revise, send } = await createTeamReview(
    DIFF.replace("return total", "return hunterthree"),
  );
  const lines = { filePath: "src/sum.ts", side: "new", lineStart: 3, lineEnd: 3 };
  await annotate(member, { type: "concern", text: "A secret", ...lines });
  await send("approved");
  await admin.api("POST /reviews/:id/versions/:version/erasure", { id, version: 1 });

  expect(await tablesHolding("hunterthree")).toEqual([]);
  await expect(decision()).rejects.toMatchObject(problem("gone"));
  expect((await revise(DIFF)).version).toBe(2);
  expect(await feedback()).toContain("> A secret");
});

test("a verdict's note can be erased, and the verdict stands", async () => {
  const { id, admin, decision, owner, verdict } = await createTeamReview();
  await verdict(owner, "approve", { note: "Log in with hunterfour" });
  const target = { id, round: 1, userId: owner.id };
  await admin.api("POST /reviews/:id/rounds/:round/verdicts/:userId/erasure", target);
  expect(await tablesHolding("hunterfour")).toEqual([]);
  expect((await decision()).outcome).toBe("approved");
});
