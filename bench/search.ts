/**
 * Lists and search through HTTP, in a workspace of 10,000 reviews and 200,000 annotations.
 *
 *   npx tsx bench/search.ts [--documents <folder or .jsonl>] [--reviews 10000] [--embedded]
 */
import { parseArgs } from "node:util";
import sql from "sql-template-tag";
import { pool } from "@/lib/db/client";
import { openDatabase } from "@/lib/db/open";
import { catchUp } from "@/lib/reviews/record/search/indexer";
import { NOTES_PER_REVIEW, rareWord, seed } from "./search/seed";
import { CHINESE, KOREAN, pick, readDocuments, seededRandom } from "./support/corpus";
import { percentile, printTable, timed } from "./support/report";
import { withServer } from "./support/with-server";

const { values: options } = parseArgs({
  options: {
    documents: { type: "string" },
    reviews: { type: "string", default: "10000" },
    embedded: { type: "boolean" },
  },
});
const SAMPLES = 40;
const count = Number(options.reviews);
const documents = readDocuments(options.documents);
const random = seededRandom(2);
const anyOf = (words: string[]) => () => ({ q: pick(random, words) });
const vocabulary = [...new Set(documents.join(" ").match(/\b[a-z]{3,}\b/g))];
const anyReview = () => Math.floor(random() * count);

// Made of ordinary letter groups, so these are the hardest to rule out.
const ABSENT = "stationer contester reinterment constable presenter mentoring tension ration qz vk";

const QUERIES = {
  "List: all": () => ({}),
  "List: a late page": () => ({ cursor: `${Date.now() - anyReview() * 600_000}_0` }),
  "List: mine": () => ({ view: "mine" }),
  "List: waiting for me": () => ({ view: "waiting" }),
  "List: project and tag": () => ({ project: "project-3", tag: `tag-${anyReview() % 25}` }),
  "Search: a very common word": anyOf(["the", "to", "a", "and", "e", "is"]),
  "Search: any word of the documents": anyOf(vocabulary),
  "Search: three of them": () => ({ q: [1, 2, 3].map(() => pick(random, vocabulary)).join(" ") }),
  "Search: part of one identifier": () => ({ q: rareWord(anyReview()) }),
  "Search: common and rare together": () => ({ q: `the ${rareWord(anyReview())}` }),
  "Search: an absent word": anyOf(ABSENT.split(" ")),
  "Search: one Korean syllable": anyOf(KOREAN.words.map((word) => word[0])),
  "Search: a Korean word": anyOf(KOREAN.words),
  "Search: one Chinese character": anyOf(CHINESE.words.map((word) => word[0])),
  "Search: a Chinese word": anyOf(CHINESE.words),
};

await withServer(options, async ({ server, storage }) => {
  await server.kill("SIGTERM");
  await fill(storage);
  await server.start();

  const rows = [await measure("Overview", () => server.api("GET /overview", {}))];
  for (const [name, query] of Object.entries(QUERIES))
    rows.push(await measure(name, () => server.api("GET /reviews", query())));
  const searches = rows.flatMap(({ name, times }) => (name.startsWith("Search") ? times : []));
  rows.push({ name: "All those searches together", times: searches });
  printTable(
    ["Request", "p50 ms", "p95 ms"],
    rows.map(({ name, times }) => [name, percentile(times, 0.5), percentile(times, 0.95)]),
  );
});

async function fill(storage) {
  const close = await openDatabase(storage.env);
  await seed(documents, count);
  const indexing = await timed(() => catchUp(sql`true`));
  await pool().query("VACUUM ANALYZE");
  const { rows } = await pool().query(`SELECT sum(octet_length(content)) / 1e6 AS text,
    (pg_total_relation_size('"SearchBlock"') + pg_total_relation_size('"SearchIndex"')) / 1e6 AS index
    FROM "Version"`);
  await close();
  printTable(
    ["Reviews", "Annotations", "Versions, MB", "Index, MB", "Indexing, ms a review"],
    [[count, count * NOTES_PER_REVIEW, +rows[0].text, +rows[0].index, indexing / count]],
  );
}

async function measure(name: string, request: () => Promise<unknown>) {
  await request();
  const times = [];
  while (times.length < SAMPLES) times.push(await timed(request));
  return { name, times };
}
