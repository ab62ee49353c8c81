/** Fills a workspace by SQL: through the API, 10,000 reviews would take many minutes. */
import { db, pool } from "@/lib/db/client";
import { randomId } from "@/lib/model/id";
import { CHINESE, KOREAN, pick, seededRandom } from "../support/corpus";

export const NOTES_PER_REVIEW = 20;
const BATCH = 100;

/** Occurs in review `n` alone. */
export const rareWord = (n: number) => `Ledger${(n * 7919 + 50_000).toString(36)}Batch`;

export async function seed(documents: string[], count: number): Promise<void> {
  const { workspaceId, userId } = await db().Membership.firstOrThrow();
  const teammates = Array.from({ length: 20 }, (_, n) => ({
    id: randomId(),
    name: `Teammate ${n}`,
    email: `teammate${n}@example.com`,
  }));
  await db().User.createAndCount(teammates);
  const people = [userId, ...teammates.map(({ id }) => id)];
  const sentences = documents.flatMap((text) => text.match(/[A-Z][^.\n]{40,160}\./g) ?? []);
  const random = seededRandom(1);

  function review(n: number) {
    const language = [KOREAN, CHINESE][n % 10];
    const sentence = () => language?.sentence(random) ?? pick(random, sentences);
    const text = `${language?.document(random, 80) ?? pick(random, documents)}\n\n\`sync${rareWord(n)}\``;
    return {
      id: randomId(),
      n,
      owner: pick(random, people),
      title: sentence().slice(0, 50),
      versions: n % 3 === 0 ? [`${sentence()}\n\n${text}`, text] : [text],
      notes: Array.from({ length: NOTES_PER_REVIEW }, () => ({
        id: randomId(),
        author: pick(random, people),
        text: sentence(),
      })),
    };
  }

  for (let from = 0; from < count; from += BATCH) {
    const batch = Array.from({ length: Math.min(BATCH, count - from) }, (_, n) => review(from + n));
    await pool().query(INSERT, [JSON.stringify(batch), workspaceId, userId]);
  }
}

const INSERT = `
  WITH given AS (
    SELECT *, now() - n * interval '10 minutes' - interval '1 hour' AS at FROM json_to_recordset($1)
      AS g(id text, n int, owner text, title text, versions text[], notes jsonb)
  ), reviews AS (
    INSERT INTO "Review" (id, "workspaceId", "ownerId", kind, title, version, project, tags,
      restricted, status, "activityAt", "archivedAt")
    SELECT id, $2, owner, 'plan', title, cardinality(versions), 'project-' || n % 40,
      ARRAY['tag-' || n % 25], n % 50 = 7, CASE WHEN n % 4 = 0 THEN 'open' ELSE 'approved' END::"ReviewStatus",
      at, CASE WHEN n % 11 = 5 THEN at END
    FROM given
  ), versions AS (
    INSERT INTO "Version" ("reviewId", number, content, "authorId", "authorName")
    SELECT id, number, content, owner, 'Teammate'
    FROM given, unnest(versions) WITH ORDINALITY AS v(content, number)
  ), notes AS (
    INSERT INTO "Entry" ("reviewId", id, author, kind, value)
    SELECT id, note->>'id', note->>'author', 'annotation', note || '{"kind": "annotation",
      "type": "GLOBAL_COMMENT", "originalText": "", "createdA": 0, "version": 1, "range": null}'
    FROM given, jsonb_array_elements(notes) note
  ), events AS (
    INSERT INTO "Event" ("reviewId", at, "actorId", type, "entryId", detail)
    SELECT id, at, note->>'author', 'note.added', note->>'id', note - 'id' - 'author'
    FROM given, jsonb_array_elements(notes) note
  )
  INSERT INTO "Reviewer" ("reviewId", "userId") SELECT id, $3 FROM given WHERE n % 24 = 0`;
