/**
 * From an action to its paint, in a review of 2,000 notes where 30 people select and write.
 *
 *     npx tsx bench/page-interact.ts [--times 20]
 */
import { setTimeout as sleep } from "node:timers/promises";
import { parseArgs } from "node:util";
import { openReview, select } from "@/e2e/support/review";
import { encodeLink } from "@/lib/share/link";
import { joinCrowd } from "./page/crowd";
import { readPayload, startStage } from "./page/stage";
import { percentile, printTable } from "./support/report";

const { values: options } = parseArgs({ options: { times: { type: "string", default: "20" } } });

/** Runs in the page: `timeUntil(cause, shown)` is the time from that event to the frame that shows it. */
function instrument() {
  globalThis.WebSocket = class extends WebSocket {
    constructor(url, protocols) {
      super(url, protocols);
      this.addEventListener("message", ({ data }) => {
        if (new TextDecoder().decode(data).includes("Incoming"))
          dispatchEvent(new Event("incoming"));
      });
    }
  };
  const frame = () => new Promise(requestAnimationFrame);
  globalThis.timeUntil = async (cause, shown) => {
    const { timeStamp } = await new Promise((resolve) =>
      addEventListener(cause, resolve, { once: true, capture: true }),
    );
    do {
      await frame();
      if (performance.now() - timeStamp > 5000) throw new Error(`Never shown: ${shown}`);
    } while (!shown());
    // The first task after the frame.
    await scheduler.postTask(() => {}, { priority: "user-blocking" });
    return performance.now() - timeStamp;
  };
}

const stage = await startStage();
try {
  const payload = readPayload("large");
  const review = await stage.server.api("POST /reviews", {
    shareUrl: encodeLink(payload, stage.server.url),
  });
  const crowd = await joinCrowd(stage.server, review, 29);
  const page = await stage.coldPage();
  await page.addInitScript(instrument);
  await openReview(page, review.url);

  const samples: Record<string, number[]> = {};
  async function time(action: string, cause: string, shown: string, act: () => unknown) {
    await page.evaluate(`void (globalThis.pending = timeUntil("${cause}", () => ${shown}))`);
    await act();
    (samples[action] ??= []).push(await page.evaluate("pending"));
    await sleep(200);
  }
  const hasCard = (text) =>
    `[...document.querySelectorAll("[data-thread] .comment-body")].some((body) => body.textContent === "${text}")`;

  for (let turn = 0; turn < Number(options.times); turn++) {
    const step = 10 + turn * 15;
    await page.getByRole("link", { name: `Step ${step}:` }).click();
    await sleep(400);
    const heading = `Step ${step}:`;
    const start = review.content.indexOf(heading);
    const toolbar = `document.querySelector("[role=toolbar]")?.getBoundingClientRect().top > 0`;
    await time("Select text", "mouseup", toolbar, () => select(page, heading));
    await time("Open the composer", "keydown", `document.activeElement.matches("textarea")`, () =>
      page.keyboard.press("c"),
    );
    await time("Type", "keydown", `document.activeElement.value === "a"`, () =>
      page.keyboard.press("a"),
    );
    await time("Add a note", "keydown", hasCard("a"), () => page.keyboard.press("Enter"));
    await time("Receive a note", "incoming", hasCard(`Incoming ${turn}`), () =>
      crowd.write(`Incoming ${turn}`, start),
    );
  }

  const frames = await page.evaluate(async () => {
    const gaps = [];
    for (let last = await new Promise(requestAnimationFrame); gaps.length < 300;) {
      scrollBy(0, 60);
      const now = await new Promise(requestAnimationFrame);
      gaps.push(now - last);
      last = now;
    }
    return gaps;
  });
  crowd.leave();
  const rows = Object.entries({ ...samples, "A frame of fast scrolling": frames });
  printTable(
    ["Action", "Median, ms", "p95, ms"],
    rows.map(([action, times]) => [action, percentile(times, 0.5), percentile(times, 0.95)]),
  );
} finally {
  await stage.close();
}
