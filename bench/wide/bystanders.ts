/** How long a note takes to reach a teammate in other rooms, while something large is submitted. */
import { setTimeout } from "node:timers/promises";
import { LIMITS } from "@/lib/model/limits";
import { encodeLink, PLANNOTATOR_PORTAL } from "@/lib/share/link";
import { OPERATOR, type TestServer } from "@/test/support/server";
import { Device, openSocket } from "@/test/sync/clients";
import { note, PLAN } from "@/test/sync/entries";
import { percentile, printTable, timed } from "../support/report";
import { diffPiece, plan, textOf } from "./inputs";

const ROOMS = 10;
const NOTES_PER_SECOND = 50;
const headers = { authorization: `Bearer ${OPERATOR.token}`, "content-type": "application/json" };

async function openRoom(server: TestServer, onArrival: (delay: number) => void) {
  const { id } = await server.api("POST /reviews", { content: PLAN });
  const device = new Device(`${server.url.replace("http", "ws")}/sync`, headers);
  const first = await openSocket(device.url, id, headers);
  const [{ ticket }] = first.signals;
  first.destroy();

  const [writer, reader] = [device.openScript(ticket), device.openScript(ticket)];
  await Promise.all(
    [writer, reader].map(({ provider }) => new Promise((go) => provider.once("sync", go))),
  );
  const pending = new Map<string, number>();
  reader.root.observe(({ keysChanged }) => {
    for (const key of keysChanged) {
      if (pending.has(key)) onArrival(performance.now() - pending.get(key));
      pending.delete(key);
    }
  });
  return {
    pending,
    write() {
      const entry = note(ticket.author.id);
      const key = `${entry.author}/${entry.id}`;
      pending.set(key, performance.now());
      writer.root.set(key, entry);
    },
    close: () => [writer, reader].forEach(({ destroy }) => destroy()),
  };
}

/** The longest text of whole pieces that a limit lets through. */
function largest(piece, limit: number): string {
  const text = textOf(piece, limit * 0.9);
  const share = Math.min(1, text.length / Buffer.byteLength(text));
  return textOf(piece, limit * 0.98 * share);
}

function loads(piece): Record<string, [path: string, body?: object] | undefined> {
  const { content: p, quoted } = plan(piece, 25);
  const a = quoted.map(({ originalText, text }) => ["C", originalText, text, "Noor"]);
  const search = ["/reviews?q=nowhere-to-be-found"];
  return {
    Nothing: undefined,
    "The largest plan": ["/reviews", { content: largest(piece, LIMITS.planBytes) }],
    "Indexing that plan": search,
    "A diff of 3 MB": ["/reviews", { content: textOf(diffPiece(), 3e6) }],
    "The largest diff": ["/reviews", { content: largest(diffPiece(), LIMITS.diffBytes) }],
    "Indexing those diffs": search,
    "A link with 5,000 notes": ["/reviews", { shareUrl: encodeLink({ p, a }, PLANNOTATOR_PORTAL) }],
    "Indexing that import": search,
  };
}

export async function timeBystanders(server: TestServer, piece) {
  // Encoded beforehand and never parsed here, so that the delays are the server's alone.
  const requests = Object.entries(loads(piece)).map(([name, load]) => {
    const body = load?.[1] && Buffer.from(JSON.stringify(load[1]));
    async function send() {
      if (!load) return setTimeout(3_000);
      const reply = await fetch(`${server.url}/api/v1${load[0]}`, {
        method: body ? "POST" : "GET",
        headers,
        body,
      });
      if (!reply.ok) throw new Error(`${name}: ${await reply.text()}`);
      await reply.body.pipeTo(new WritableStream());
    }
    return { name, send };
  });

  let delays = [];
  const rooms = [];
  while (rooms.length < ROOMS) rooms.push(await openRoom(server, (delay) => delays.push(delay)));
  const rows = [];
  for (const { name, send } of requests) {
    delays = [];
    let turn = 0;
    const writing = setInterval(() => rooms[turn++ % ROOMS].write(), 1_000 / NOTES_PER_SECOND);
    const took = await timed(send);
    await setTimeout(200).finally(() => clearInterval(writing));
    while (rooms.some(({ pending }) => pending.size > 0)) await setTimeout(10);
    rows.push([
      name,
      took,
      delays.length,
      ...[0.5, 0.99, 1].map((share) => percentile(delays, share)),
    ]);
  }
  rooms.forEach(({ close }) => close());
  console.log("## Other rooms, meanwhile\n");
  printTable(["During", "Took, ms", "Notes", "p50 ms", "p99 ms", "Longest, ms"], rows);
}
