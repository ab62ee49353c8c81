/**
 * Each command of a review through the API, at a usual size and at the largest, on real documents:
 *   npx tsx bench/review-commands.ts [folder of Markdown, or JSON Lines of {new}]
 * Figures are CPU time: of the whole process (with embedded Postgres, unless TEST_DATABASE_URL is
 * set), and of the thread that serves live traffic. It reads the latter from /proc, so needs Linux.
 */
import { readFileSync } from "node:fs";
import { authenticate } from "@/lib/access/authenticate";
import { bootstrap } from "@/lib/access/bootstrap";
import { dispatch } from "@/lib/api/dispatch";
import { openDatabase } from "@/lib/db/open";
import { visibleText } from "@/lib/markdown/visible-text";
import { openReview } from "@/lib/reviews/open-review";
import { bundleWorkers } from "@/scripts/bundle";
import { OPERATOR } from "@/test/support/server";
import { createStorage } from "@/test/support/storage";
import { readDocuments, seededRandom } from "./support/corpus";
import { percentile, printTable } from "./support/report";

const SIZES = [
  { lines: 1_000, notes: 200 },
  { lines: 10_000, notes: 2_000 },
];
const RUNS = 5;
const headers = { authorization: `Bearer ${OPERATOR.token}` };

async function call(path, body?) {
  const init = { headers, method: body ? "POST" : "GET", body: JSON.stringify(body) };
  const response = await dispatch(new Request(`http://planroom.test/api/v1/reviews${path}`, init));
  const text = await response.text();
  if (!response.ok) throw new Error(text);
  return text;
}

function cpu() {
  const { user, system } = process.cpuUsage();
  const [nanoseconds] = readFileSync(`/proc/self/task/${process.pid}/schedstat`, "utf8").split(" ");
  return [(user + system) / 1e3, Number(nanoseconds) / 1e6];
}

function workload({ lines, notes }, seed) {
  const random = seededRandom(seed);
  const source = readDocuments(process.argv[2]).join("\n\n").split("\n");
  const chosen = Array.from(
    { length: lines },
    (_, at) => source[(seed * 997 + at) % source.length],
  );
  const content = chosen.join("\n");
  const revised = chosen.map((line) => (random() < 0.05 ? line.replace(/\w+ /, "") : line));
  const { text, starts, ends } = visibleText(content);
  const phrases = [...text.matchAll(/\w+( \w+){4}/g)];
  const annotations = Array.from({ length: notes }, (_, at) => {
    const { index, 0: phrase } = phrases[Math.floor(random() * phrases.length)];
    const anchor = { start: starts[index], end: ends[index + phrase.length - 1] };
    return { type: at % 4 ? "COMMENT" : "REPLACEMENT", text: `Note number ${at}`, anchor, phrase };
  });
  return { content, revised: `# Revised\n\n${revised.join("\n")}`, annotations };
}

async function review({ content, revised, annotations }, actor, measure) {
  const { id } = JSON.parse(await measure("Create", () => call("", { content })));
  const post = (path, body) => () => call(`/${id}/${path}`, body);
  const get = (path) => () => call(`/${id}/${path}`);
  const byQuote = [{ type: "DELETION", originalText: annotations[0].phrase }];

  await measure("Add all notes", post("annotations", { annotations }));
  const one = await measure("Add one by quote", post("annotations", { annotations: byQuote }));
  const thread = JSON.parse(one).annotations[0].id;
  await measure("Reply", post(`annotations/${thread}/replies`, { text: "Yes" }));
  await measure("Open the page's data", () => openReview(actor, id));
  await measure("State", get("state"));
  await measure("List notes", get("annotations"));
  await measure("Feedback", get("feedback"));
  await measure("Decide", post("decision", { version: 1, outcome: "changes-requested" }));
  await measure("Fetch the decision", get("decision"));
  await measure("Add a version", post("versions", { content: revised }));
  await measure("Fates, first reader", get("fates"));
  await measure("Fates, later readers", get("fates"));
  await measure("Comparison", get("comparison?from=1"));
  await measure("Erase a version", post("versions/1/erasure", {}));
}

Object.assign(process.env, {
  PLANROOM_INIT_EMAIL: OPERATOR.email,
  PLANROOM_INIT_PASSWORD: OPERATOR.password,
  PLANROOM_INIT_TOKEN: OPERATOR.token,
});
await bundleWorkers();
const storage = await createStorage();
const close = await openDatabase(storage.env);
await bootstrap();
const actor = await authenticate(new Headers(headers));

const rows = new Map();
for (const size of SIZES) {
  const samples = new Map();
  for (let run = 0; run < RUNS; run++)
    await review(workload(size, run), actor, async (name, work) => {
      const before = cpu();
      const result = await work();
      const spent = cpu().map((now, at) => now - before[at]);
      samples.set(name, [...(samples.get(name) ?? []), spent]);
      return result;
    });
  for (const [name, spent] of samples) {
    const medians = [0, 1].map((at) =>
      percentile(
        spent.map((one) => one[at]),
        0.5,
      ),
    );
    rows.set(name, [...(rows.get(name) ?? [name]), ...medians]);
  }
}
const head = SIZES.flatMap(({ lines, notes }) => [
  `${lines} lines, ${notes} notes: ms`,
  "main thread",
]);
printTable(["Command", ...head], [...rows.values()]);
await close();
await storage.remove();
process.exit();
