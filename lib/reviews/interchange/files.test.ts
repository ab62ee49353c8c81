import { beforeAll, describe, expect, test } from "vitest";
import { extractFrontmatter } from "@/lib/markdown/frontmatter";
import { LIMITS } from "@/lib/model/limits";
import { readLink } from "@/lib/share/link";
import { useDatabase } from "@/test/support/database";
import { png } from "@/test/support/images";
import { addGuest, createTeam } from "@/test/support/people";
import { fixture, linkTo } from "@/test/support/share-links";

useDatabase();
let team;
beforeAll(async () => void (team = await createTeam()));

const create = async (body = { content: "# Plan\n\nShip it." }) =>
  (await team.owner.api("POST /reviews", body)).id;
const upload = async (id, body, by = team.member) =>
  (
    await by.api(
      "POST /reviews/:id/attachments",
      { id },
      { body, headers: { "content-type": "text/html" } },
    )
  ).id;

describe("an image", () => {
  test("is served as what it is, to those who see the review, and never as a page", async () => {
    const [id, other] = [await create(), await create()];
    const polyglot = Buffer.concat([png(), Buffer.from("<script>alert(1)</script>")]);
    const attachment = await upload(id, polyglot);
    const fetchAs = (who, review = id) =>
      who.request("GET", `/reviews/${review}/attachments/${attachment}`);

    const response = await fetchAs(await addGuest(id, { canComment: false }));
    expect(Buffer.from(await response.arrayBuffer())).toEqual(polyglot);
    expect(Object.fromEntries(response.headers)).toMatchObject({
      "content-type": "image/png",
      "x-content-type-options": "nosniff",
      "content-security-policy": expect.stringContaining("sandbox"),
    });
    expect((await fetchAs((await createTeam()).owner)).status).toBe(404);
    expect((await fetchAs(await addGuest(other), other)).status).toBe(404);
    await expect(upload(id, png(), team.viewer)).rejects.toMatchObject({ code: "forbidden" });
  });

  test.each([
    [
      "an SVG",
      Buffer.from('<svg xmlns="http://www.w3.org/2000/svg" width="1" height="1"/>'),
      /not a PNG/,
    ],
    ["a cut file", png().subarray(0, 12), /damaged/],
    ["too many pixels", png(8_000, 1, 8_000), /8000 × 8000.*50 megapixels/],
    ["too many bytes", Buffer.concat([png(), Buffer.alloc(LIMITS.imageBytes)]), /10 MiB/],
  ])("is refused for being %s", async (_name, bytes, message) => {
    await expect(upload(await create(), bytes)).rejects.toThrow(message);
  });

  test("that a link named can be supplied, and its path is written back", async () => {
    const { url, payload } = fixture("enc-2026-03-tuple-images");
    const id = await create({ shareUrl: url });
    const attachment = await upload(id, png());
    const supply = (path) =>
      team.member.api("POST /reviews/:id/supplied-images", { id, path, attachment });
    await supply(payload.g[0][0]);
    await expect(supply("/etc/other.png")).rejects.toThrow(/names that path/);

    const feedback = await team.agent.api("GET /reviews/:id/feedback", { id });
    expect(feedback).toContain(`"architecture": /api/v1/reviews/${id}/attachments/${attachment}`);
    const written = readLink((await team.owner.api("GET /reviews/:id/share", { id })).url).payload;
    expect([written.g, written.a[0]]).toEqual([payload.g, payload.a[0]]);
  });

  test("can be on the whole review, until its author removes it", async () => {
    const id = await create();
    const entry = await team.member.api("POST /reviews/:id/images", {
      id,
      attachment: await upload(id, png()),
      name: "chart",
    });
    const images = async () => (await team.owner.api("GET /reviews/:id/export", { id })).images;
    expect(await images()).toMatchObject([{ name: "chart", url: expect.stringContaining(id) }]);
    await team.member.api("DELETE /reviews/:id/entries/:entryId", { id, entryId: entry.id });
    expect(await images()).toEqual([]);
  });
});

describe("an export", () => {
  const BODY = "# Plan\n\nShip it on Friday.\n";
  let id;
  beforeAll(async () => {
    const p = `---\ntitle: Release\nauthor: Claude\nstatus: draft\ntags: [ops]\n---\n${BODY}`;
    id = await create({
      shareUrl: linkTo({ p, a: [["R", "Friday", "Monday\n# Not a heading", "*Ana*"]] }),
    });
    const [{ id: threadId }] = (await team.owner.api("GET /reviews/:id/annotations", { id }))
      .annotations;
    await team.member.api("POST /reviews/:id/annotations/:threadId/replies", {
      id,
      threadId,
      text: "Agreed",
    });
    await team.member.api("POST /reviews/:id/annotations/:threadId/resolve", { id, threadId });
    await team.owner.api("PATCH /reviews/:id", { id, tags: ["q3"] });
    for (const who of [team.member, team.owner])
      await who.api("POST /reviews/:id/verdicts", { id, version: 1, verdict: "approve" });
  });

  test("as Markdown merges its fields into the plan's front matter", async () => {
    expect(extractFrontmatter(await team.viewer.api("GET /reviews/:id/markdown", { id }))).toEqual({
      content: BODY,
      frontmatter: {
        title: "Release",
        author: "Claude",
        status: "approved",
        tags: ["ops", "q3"],
        approvers: ["Mina", "Olga"],
        created: expect.stringMatching(/^\d{4}-\d\d-\d\dT/),
        source: expect.stringContaining(`/r/${id}`),
      },
    });
  });

  test("can add the discussion, resolved threads too, with people's text kept in its quotes", async () => {
    const text = await team.viewer.api("GET /reviews/:id/markdown", { id, discussion: "true" });
    expect(text).toContain(
      `${BODY}\n## Discussion\n\n### 1. Replacement, resolved\n\n\`\`\`\nFriday\n\`\`\`\n\n**\\*Ana\\* (imported`,
    );
    expect(text).toMatch(/> Monday\n> # Not a heading\n\n\*\*Mina\*\*, [\d-]+\n\n> Agreed\n$/);
  });

  test("of a diff fences it", async () => {
    const { url, payload } = fixture("enc-2026-08-git-patch");
    const text = await team.owner.api("GET /reviews/:id/markdown", {
      id: await create({ shareUrl: url }),
    });
    expect(text).toMatch(/^---\n[^]*author: Olga\n/);
    expect(text).toContain(`\`\`\`diff\n${payload.p}\`\`\`\n`);
  });

  test("as JSON has every version, thread and round, and no e-mail address", async () => {
    await team.agent.api("POST /reviews/:id/versions", {
      id,
      content: "# Plan\n\nShip it on Monday.\n",
    });
    const whole = await team.viewer.api("GET /reviews/:id/export", { id });
    expect(whole).toMatchObject({
      versions: [
        { content: expect.stringContaining("Friday") },
        { content: expect.stringContaining("Monday") },
      ],
      annotations: [{ resolved: true, replies: [{ text: "Agreed" }] }],
      rounds: [
        {
          verdicts: [{ by: { name: "Mina" } }, { by: { name: "Olga" } }],
          decision: { outcome: "approved" },
        },
        { version: 2, verdicts: [], decision: null },
      ],
    });
    expect(JSON.stringify(whole)).not.toContain("@example.com");
  });
});
