import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { alignTexts } from "./carry";

const unmarked = (text) => text.replace(/[⟦⟧]/g, "");

/** Carries the passage between ⟦ and ⟧, and expects it where `after` has them. */
function expectFate(state, before, after) {
  const range = { start: before.indexOf("⟦"), end: before.indexOf("⟧") - 1 };
  const text = unmarked(after);
  const found = alignTexts(unmarked(before), text).carry(range);
  const marked =
    "start" in found
      ? `${text.slice(0, found.start)}⟦${text.slice(found.start, found.end)}⟧${text.slice(found.end)}`
      : text;
  expect([found.state, marked]).toEqual([state, after]);
}

const cases = (list) => test.each(list)("%s", (_name, ...fate) => expectFate(...fate));

describe("small changes", () =>
  cases([
    [
      "text added before",
      "kept",
      "Use ⟦a queue⟧ here.",
      "# Plan\n\nNew intro. Use ⟦a queue⟧ here.",
    ],
    [
      "rewrapped into a quote",
      "kept",
      "We ⟦drain the old queue⟧ first.",
      "> We ⟦drain the\r\n> old queue⟧ first.",
    ],
    ["made bold", "kept", "We ⟦drain the old⟧ queue.", "We ⟦drain **the old⟧** queue."],
    ["part of a word", "kept", "Call parse⟦Blocks⟧ once.", "Then call parse⟦Blocks⟧ once."],
    [
      "punctuation at both ends",
      "kept",
      'Say ⟦("hi").⟧ Then go home.',
      'First say ⟦("hi").⟧ Then go home.',
    ],
    [
      "only punctuation",
      "kept",
      "```\nrun(() => {\n  go();\n⟦});⟧\n```",
      "Now:\n\n```\nrun(() => {\n  go();\n⟦});⟧\n```",
    ],
    [
      "a word replaced",
      "edited",
      "Compress with ⟦gzip⟧ before upload.",
      "Compress with ⟦zstd⟧ before upload.",
    ],
    [
      "a number changed",
      "edited",
      "Keep logs ⟦for 30 days⟧ in S3.",
      "Keep logs ⟦for 90 days⟧ in S3.",
    ],
    ["an operator changed", "edited", "Stop when ⟦a < b⟧ holds.", "Stop when ⟦a <= b⟧ holds."],
    [
      "a sentence split",
      "edited",
      "⟦We copy the rows in batches and then we verify every checksum.⟧",
      "⟦We copy the rows in batches. Afterwards we verify every checksum.⟧",
    ],
    [
      "clauses swapped",
      "moved",
      "After the canary passes, ⟦promote⟧ it.",
      "Do ⟦promote⟧ it after the canary passes.",
    ],
    [
      "words removed",
      "removed",
      "Notify the tenant ⟦by email⟧ at once.",
      "Notify the tenant at once.",
    ],
    [
      "a word that survives elsewhere",
      "removed",
      "Cache the page. Warm ⟦the cache⟧ nightly. Ship it.",
      "Cache the page. Ship it. Clear the cache on deploy.",
    ],
    ["all text gone", "removed", "⟦Everything⟧ here.", ""],
  ]));

describe("moves", () => {
  const [a, b, c] = [
    "Measure the latency of every endpoint in the gateway first.",
    "Add an index on tenant ids.",
    "Remove the legacy reporting job and its dashboards.",
  ];
  const mark = (text) => text.replace(/an index( on \w+)?/, "⟦$&⟧");
  cases([
    ["a paragraph", "moved", [mark(b), a, c].join("\n\n"), [a, c, mark(b)].join("\n\n")],
    ["what it moved past", "kept", [b, `⟦${a}⟧`, c].join("\n\n"), [`⟦${a}⟧`, c, b].join("\n\n")],
    [
      "moved and edited",
      "edited",
      [`⟦${a}⟧`, b, c].join("\n\n"),
      [b, c, `⟦${a.replace("every", "each")}⟧`].join("\n\n"),
    ],
    [
      "half of a passage",
      "edited",
      `⟦${a} ${b}⟧\n\n${c}\n\n${c}${c}`,
      `⟦${a}⟧\n\n${c}\n\n${c}${c} ${b}`,
    ],
  ]);
});

describe("renumbered steps", () => {
  const steps = (...items) => items.map((item, index) => `${index + 1}. ${item}`).join("\n");
  cases([
    [
      "one added",
      "kept",
      steps("Back up", "⟦Migrate⟧", "Verify"),
      steps("Announce", "Back up", "⟦Migrate⟧", "Verify"),
    ],
    [
      "across items",
      "kept",
      steps("Back up", "⟦Migrate", "Verify⟧"),
      steps("Announce", "Back up", "⟦Migrate", "Verify⟧"),
    ],
    [
      "its number reused",
      "removed",
      steps("Back up", "⟦Migrate⟧", "Verify"),
      steps("Back up", "Verify", "Announce"),
    ],
    [
      "short ones reordered",
      "moved",
      steps("⟦Announce⟧", "Back up", "Migrate", "Verify"),
      steps("Back up", "Migrate", "Verify", "⟦Announce⟧"),
    ],
    [
      "in headings",
      "edited",
      "## ⟦Step 1: Backfill⟧\n\nCopy rows.\n\n## Step 2: Cut over\n\nFlip it.",
      "## Step 1: Prepare\n\nMake tables.\n\n## ⟦Step 2: Backfill⟧\n\nCopy rows.\n\n## Step 3: Cut over\n\nFlip it.",
    ],
    [
      "a heading whose number is reused",
      "removed",
      "## Step 1: Prepare\n\nMake tables.\n\n## ⟦Step 2: Backfill⟧\n\nCopy rows.\n\n## Step 3: Cut over\n\nFlip it.",
      "## Step 1: Prepare\n\nMake tables.\n\n## Step 2: Cut over\n\nFlip it.",
    ],
  ]);
});

describe("repeated boilerplate", () => {
  const layouts = {
    sections: (name, tail, n) =>
      `## Phase ${n}: ${name}\n\nExtract the ${name} job.\n\n${tail}\n\n`,
    "sections known only by their heading": (name, tail, n) =>
      `## Phase ${n}: ${name}\n\n${tail}\n\n`,
    subsections: (name, tail) => `## The ${name} job\n\n### Checks\n\n${tail}\n\n`,
    "list items": (name, tail, n) => `${n}. Extract the ${name} job\n   - ${tail}\n`,
    "table rows": (name, tail) => `| ${name} | ${tail} |\n`,
  };
  describe.each(Object.entries(layouts))("in %s", (_name, layout) => {
    const plan = (names) =>
      names
        .split(" ")
        .map((name, index) =>
          layout(
            name,
            name === "refund"
              ? "Run ⟦the full suite⟧. Deploy to staging."
              : "Run the full suite. Deploy to staging.",
            index + 1,
          ),
        )
        .join("");
    const before = plan("invoice refund payout audit");
    cases([
      ["an earlier one removed", "kept", before, plan("refund payout audit")],
      ["a later one removed", "kept", before, plan("invoice refund audit")],
      ["one added before", "kept", before, plan("invoice ledger refund payout audit")],
      ["one added after", "kept", before, plan("invoice refund ledger payout audit")],
      ["its own moved", "moved", before, plan("invoice payout audit refund")],
      ["its own removed", "removed", before, plan("invoice payout audit")],
      [
        "its own removed, and another added elsewhere",
        "removed",
        before,
        plan("invoice payout audit ledger"),
      ],
    ]);
  });
});

describe("an agent's wholesale rewording", () => {
  const before = `# Plan: Rate limits

## Approach

We will put a token bucket in front of every public route. The counters are kept in one shared Redis instance.

Rejected calls return status 429 with a Retry-After header, so that clients can back off.

Internal services bypass the limiter by sending a signed header.

## Rollout

Start in shadow mode for one week and compare the logs. Then enforce for free tenants only.
`;
  const after = `# Rate limiting plan

## Design

Every public route gets a token bucket. A single shared Redis instance holds the counters.

Clients that exceed their quota receive a 429 status and a Retry-After header telling them when to try again.

Dashboards show the busiest keys.

## Rolling it out

Run in shadow mode during the first week, comparing logs daily. Enforcement follows, beginning with free tenants.
`;
  const mark = (text, passage) => (passage ? text.replace(passage, "⟦$&⟧") : text);
  test.each([
    [
      "We will put a token bucket in front of every public route.",
      "Every public route gets a token bucket.",
    ],
    [
      "The counters are kept in one shared Redis instance.",
      "A single shared Redis instance holds the counters.",
    ],
    [/Rejected.*off\./, /Clients.*again\./],
    [/Start.*logs\./, /Run.*daily\./],
    ["one week", "the first week"],
  ])("%s", (was, is) => {
    const found = alignTexts(before, after).carry(rangeOf(before, was));
    const truth = rangeOf(after, is);
    const overlap = Math.min(found.end, truth.end) - Math.max(found.start, truth.start);
    expect(found.state).toBe("edited");
    expect(
      overlap / (Math.max(found.end, truth.end) - Math.min(found.start, truth.start)),
    ).toBeGreaterThan(0.5);
  });
  function rangeOf(text, passage) {
    const marked = mark(text, passage);
    return { start: marked.indexOf("⟦"), end: marked.indexOf("⟧") - 1 };
  }
  cases([
    [
      "a phrase that survives",
      "kept",
      mark(before, "Retry-After header"),
      mark(after, "Retry-After header"),
    ],
    ["a sentence with another in its place", "removed", mark(before, /Internal.*header\./), after],
    [
      "a word of it that another sentence has",
      "removed",
      before.replace("signed header", "signed ⟦header⟧"),
      after,
    ],
  ]);
});

describe("Korean and Chinese", () =>
  cases([
    [
      "a particle changed",
      "kept",
      "매일 밤 ⟦캐시⟧를 비운다. 로그는 보관한다.",
      "배포를 먼저 한다. 매일 밤 ⟦캐시⟧도 비운다. 로그는 보관한다.",
    ],
    [
      "a Korean sentence reworded",
      "edited",
      "먼저 백업한다. ⟦세션은 30일 동안 레디스에 보관한다.⟧ 끝으로 알린다.",
      "먼저 백업한다. ⟦세션은 14일간 레디스에 저장합니다.⟧ 끝으로 알린다.",
    ],
    [
      "a Korean sentence removed",
      "removed",
      "먼저 백업한다. ⟦세션을 삭제한다.⟧ 끝으로 알린다.",
      "먼저 백업한다. 지표를 수집한다. 끝으로 알린다.",
    ],
    [
      "a Chinese word replaced",
      "edited",
      "先迁移数据，再用⟦脚本⟧切换流量。",
      "先迁移数据，再用⟦网关⟧切换流量。",
    ],
    [
      "a Chinese sentence moved",
      "moved",
      "⟦先备份数据库。⟧然后逐步切换全部流量。最后删除旧的集群。",
      "然后逐步切换全部流量。最后删除旧的集群。⟦先备份数据库。⟧",
    ],
    [
      "the second of two",
      "kept",
      "订单服务：运行全部测试。\n\n支付服务：⟦运行全部测试⟧。",
      "支付服务：⟦运行全部测试⟧。\n\n库存服务：运行全部测试。",
    ],
    [
      "Chinese removed",
      "removed",
      "先备份数据库。⟦通知所有租户。⟧最后删除旧的集群。",
      "先备份数据库。最后删除旧的集群。",
    ],
  ]));

describe("any two texts", () => {
  const text = fc.string({
    unit: fc.constantFrom(
      "a ",
      "bb ",
      "cat ",
      "Dog ",
      ". ",
      "\n",
      "\n\n",
      "# ",
      "1. ",
      "```",
      "(",
      "한",
      "🚀",
    ),
    maxLength: 60,
    size: "max",
  });
  const passageOf = (source, a, b) => {
    const [start, end] = [a % (source.length + 1), b % (source.length + 1)].sort((x, y) => x - y);
    fc.pre(start < end);
    return { start, end };
  };

  test("give a range within the later one", async () => {
    const within = fc.property(text, text, text, fc.nat(), fc.nat(), (shared, was, is, a, b) => {
      const found = alignTexts(shared + was, is + shared).carry(passageOf(shared + was, a, b));
      return (
        found.state === "removed" ||
        (0 <= found.start && found.start < found.end && found.end <= (is + shared).length)
      );
    });
    await fc.assert(within, { seed: 1, numRuns: 700 });
  });

  test("keep every word when only line ends change", async () => {
    const kept = fc.property(text, (before) => {
      const { carry } = alignTexts(before, before.replaceAll("\n", "\r\n"));
      for (const { index, 0: word } of before.matchAll(/[a-z]+/gi)) {
        const start = before.slice(0, index).replaceAll("\n", "\r\n").length;
        expect(carry({ start: index, end: index + word.length })).toEqual({
          state: "kept",
          start,
          end: start + word.length,
        });
      }
    });
    await fc.assert(kept, { seed: 2, numRuns: 400 });
  });
});

test("thousands of equal lines keep their order", () => {
  const lines = "- Check the logs\n".repeat(5_000);
  const found = alignTexts(lines, `Intro\n\n${lines}`).carry({
    start: 17 * 4_000 + 2,
    end: 17 * 4_000 + 7,
  });
  expect(found).toMatchObject({ state: "kept", start: 7 + 17 * 4_000 + 2 });
});
