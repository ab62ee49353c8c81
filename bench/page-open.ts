/**
 * Opening a review with a cold cache, against Plannotator's portal opening the same link.
 *
 *     npx tsx bench/page-open.ts [small] [medium] [large] [--portal <folder of its built files>] [--runs 5]
 */
import { once } from "node:events";
import { createServer } from "node:http";
import { parseArgs } from "node:util";
import { gzipSync } from "node:zlib";
import type { Page } from "@playwright/test";
import compression from "compression";
import sirv from "sirv";
import { encodeLink } from "@/lib/share/link";
import { readPayload, startStage } from "./page/stage";
import { percentile, printTable } from "./support/report";

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: { portal: { type: "string" }, runs: { type: "string", default: "5" } },
});

async function servePortal(folder: string) {
  const [compress, serve] = [compression(), sirv(folder)];
  const server = createServer((req, res) => compress(req, res, () => serve(req, res)));
  await once(server.listen(0, "127.0.0.1").unref(), "listening");
  return `http://127.0.0.1:${server.address().port}`;
}

/** Both run in the page, and resolve to the time since navigation began. */
function planroomReady() {
  return new Promise((resolve) =>
    new PerformanceObserver((list) => {
      for (const { startTime } of list.getEntriesByName("planroom:ready")) resolve(startTime);
    }).observe({ type: "mark", buffered: true }),
  );
}

async function portalReady(notes: number) {
  const highlighted = () =>
    new Set([...document.querySelectorAll("[data-bind-id]")].map((mark) => mark.dataset.bindId))
      .size;
  while (highlighted() < notes) await new Promise((resolve) => setTimeout(resolve, 20));
  await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
  return performance.now();
}

async function open(page: Page, url: string, ready, notes: number) {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable");
  const scripts = [];
  page.on(
    "response",
    (reply) => reply.request().resourceType() === "script" && scripts.push(reply),
  );
  await page.goto(url, { waitUntil: "commit" });
  const wall = await page.evaluate(ready, notes);
  const { metrics } = await devtools.send("Performance.getMetrics");
  const bodies = await Promise.all(scripts.map((reply) => reply.body()));
  await page.close();
  return {
    wall,
    cpu: metrics.find(({ name }) => name === "ThreadTime").value * 1000,
    script: bodies.reduce((sum, body) => sum + gzipSync(body).length, 0) / 1000,
  };
}

const stage = await startStage();
const portal = options.portal && (await servePortal(options.portal));
const rows = [];
try {
  for (const size of positionals.length > 0 ? positionals : ["small", "medium", "large"]) {
    const payload = readPayload(size);
    const notes = payload.a.filter(([type]) => type !== "G").length;
    const link = encodeLink(payload, portal || stage.server.url);
    const [ours, theirs] = [[], []];
    for (let run = 0; run < Number(options.runs); run++) {
      // A new review each time, so that the server has not served it before either.
      const { url } = await stage.server.api("POST /reviews", { shareUrl: link });
      ours.push(await open(await stage.coldPage(), url, planroomReady, notes));
      if (portal) theirs.push(await open(await stage.coldPage(), link, portalReady, notes));
    }
    for (const [measure, label] of Object.entries({
      wall: "wall, ms",
      cpu: "main-thread CPU, ms",
      script: "JavaScript, KB gzipped",
    })) {
      const [our, their] = [ours, theirs].map((runs) =>
        percentile(
          runs.map((run) => run[measure]),
          0.5,
        ),
      );
      rows.push([size, label, our, their ?? "", their ? their / our : ""]);
    }
  }
} finally {
  await stage.close();
}
printTable(["Review", "Measure", "Planroom", "Portal", "Ratio"], rows);
