import { createTwoFilesPatch } from "diff";
import { describe, expect, test } from "vitest";
import { alignPatches } from "./align";
import { fateOf } from "./fate";
import { parsePatch } from "./parse";

const block = (name, ...body) =>
  `function ${name}() {\n${body.map((line) => `  ${line}\n`).join("")}}\n\n`;
const LOAD = block("loadAccount", "const account = await accounts.find(id);", "return account;");
const SAVE = block("saveInvoice", "await invoices.insert(invoice, options);", "return null;");
const SEND = block("sendReminder", "mailer.deliver(reminderFor(customer));", "return null;");
const FILLER = Array.from({ length: 20 }, (_, n) => `export const setting${n} = ${n};\n`).join("");

const diff = (before, after, path = "app.ts", context = 3) =>
  createTwoFilesPatch(before ? `a/${path}` : "/dev/null", `b/${path}`, before, after, "", "", {
    context,
  });
const lines = (lineStart, lineEnd = lineStart, side = "new") => ({
  filePath: "app.ts",
  side,
  lineStart,
  lineEnd,
});
const carry = (one, two, range) => alignPatches(parsePatch(one), parsePatch(two)).carry(range);
/** Between two versions of a new file. */
const follow = (one, two, ...range) => carry(diff("", one), diff("", two), lines(...range));
const REMOVED = { state: "removed" };

test("lines that shift are kept", () => {
  expect(follow(LOAD + SAVE, SEND + LOAD + SAVE, 6, 9)).toEqual({
    state: "kept",
    ...lines(11, 14),
  });
});

test("lines that change places are moved, and those that they pass are kept", () => {
  const [one, two] = [LOAD + SAVE + SEND, SEND + LOAD + SAVE];
  expect(follow(one, two, 12)).toEqual({ state: "moved", ...lines(2) });
  expect(follow(one, two, 2)).toEqual({ state: "kept", ...lines(7) });
});

test("an edited line is followed, and an unrelated one in its place is not", () => {
  const edited = LOAD.replace("find(id)", "find(id, { lock: true })");
  expect(follow(LOAD, SEND + edited, 2)).toEqual({ state: "edited", ...lines(7) });
  expect(follow(LOAD, LOAD.replace(/const.*/, "throw new Error('later');"), 2)).toEqual(REMOVED);
});

test("a range grows and shrinks with its lines", () => {
  const longer = LOAD.replace("  return", "  audit(account);\n  return");
  expect(follow(LOAD, longer, 1, 4)).toEqual({ state: "edited", ...lines(1, 5) });
  expect(follow(longer, LOAD, 2, 3)).toEqual({ state: "edited", ...lines(2) });
});

test("a common line stays with its neighbours", () => {
  expect(follow(SAVE + SEND, SEND + SAVE, 3)).toMatchObject(lines(8));
  expect(follow(LOAD + SAVE, LOAD + SEND, 8)).toEqual(REMOVED);
});

describe("a lone }", () => {
  test("follows its block", () => {
    expect(follow(LOAD + SAVE, SEND + SAVE + LOAD, 4)).toMatchObject(lines(14));
    const grown = LOAD.replace("return account;", "check();\n  finish();");
    expect(follow(LOAD + SAVE, grown + SEND + SAVE, 4)).toEqual({ state: "kept", ...lines(5) });
  });

  test("goes when its block goes", () => {
    expect(follow(LOAD + SAVE + SEND, LOAD + SEND, 9)).toEqual(REMOVED);
    expect(follow(LOAD + SAVE + FILLER, LOAD + SEND + FILLER, 9)).toEqual(REMOVED);
    expect(carry(diff(FILLER, FILLER + SAVE), diff(FILLER, FILLER + SEND), lines(24))).toEqual(
      REMOVED,
    );
  });

  test("does not become the end of the block around it", () => {
    const guarded = block(
      "run",
      "if (account.isSuspended) {",
      "  notifySupportTeam(account);",
      "}",
    );
    expect(follow(guarded, block("run", "notifySupportTeam(account);"), 4)).toEqual(REMOVED);
  });

  test("stays when its block starts above the hunk", () => {
    const base = `function long() {\n${FILLER.replaceAll("export", " ")}}\n\n${FILLER}`;
    const one = base.replace("}\n\n", `}\n\n${SAVE}`);
    const two = base.replace("}\n\n", `}\n\n${SEND}${SAVE}`);
    expect(carry(diff(base, one), diff(base, two), lines(22))).toEqual({
      state: "kept",
      ...lines(22),
    });
  });
});

describe("across files", () => {
  test("a file that is renamed in the later version", () => {
    const renamed = diff(FILLER, FILLER + SAVE).replace(
      /^[^@]*/,
      "diff --git a/app.ts b/main.ts\nrename from app.ts\nrename to main.ts\n--- a/app.ts\n+++ b/main.ts\n",
    );
    const moved = { state: "moved", ...lines(24), filePath: "main.ts" };
    expect(carry(diff(FILLER, FILLER + SAVE), renamed, lines(24))).toEqual(moved);
    expect(carry(renamed, diff(FILLER, FILLER + SAVE), moved)).toMatchObject(lines(24));
  });

  test("a new file that gets another name, with a note on the whole of it", () => {
    const [one, two] = [diff("", LOAD + SAVE), diff("", SEND + LOAD + SAVE, "main.ts")];
    expect(carry(one, two, lines(4))).toEqual({ state: "moved", ...lines(9), filePath: "main.ts" });
    expect(carry(one, two, { ...lines(1), scope: "file" })).toMatchObject({ filePath: "main.ts" });
    expect(carry(one, diff("", SEND, "main.ts"), { ...lines(1), scope: "file" })).toEqual(REMOVED);
  });

  test("code that moves to another file, but not a copy that was there already", () => {
    const split = diff("", LOAD) + diff("", SAVE, "save.ts");
    expect(carry(diff("", LOAD + SAVE), split, lines(7))).toMatchObject({
      filePath: "save.ts",
      lineStart: 2,
    });
    const copied = diff("", LOAD + SAVE) + diff("", SAVE, "save.ts");
    expect(carry(copied, split, lines(7))).toEqual(REMOVED);
  });
});

describe("in a changed file", () => {
  const one = diff(FILLER + LOAD, FILLER + LOAD.replace("return account", "return null"));

  test("old lines keep their numbers, until the diff no longer shows them", () => {
    const two = diff(FILLER + LOAD, SEND + FILLER + LOAD.replace("return account", "return 0"));
    expect(carry(one, two, lines(23, 23, "old"))).toEqual({
      state: "kept",
      ...lines(23, 23, "old"),
    });
    const reverted = diff(FILLER + LOAD, SEND + FILLER + LOAD);
    expect(carry(one, reverted, lines(23, 23, "old"))).toEqual(REMOVED);
  });

  test("both sides follow a rebase", () => {
    const base = SEND + FILLER + LOAD;
    const two = diff(base, base.replace("return account", "return null"));
    expect(carry(one, two, lines(23, 23, "old"))).toMatchObject(lines(28, 28, "old"));
    expect(carry(one, two, lines(23))).toEqual({ state: "kept", ...lines(28) });
  });

  test("a note on expanded context is carried by counting", () => {
    const two = diff(FILLER + LOAD, SEND + FILLER + LOAD);
    expect(carry(one, two, lines(10, 11))).toEqual({ state: "kept", ...lines(15, 16) });
  });

  test("with no context at all", () => {
    const [a, b] = ["70", "700"].map((n) =>
      diff(FILLER, FILLER.replace("= 7;", `= ${n};`), "app.ts", 0),
    );
    expect(carry(a, b, lines(8))).toEqual({ state: "edited", ...lines(8) });
  });
});

test("a suggestion that was taken shows as applied", () => {
  const originalText = "  const account = await accounts.find(id);";
  const suggestedCode = "  assertValid(id);\n  const account = await accounts.findOrThrow(id);";
  const fate = (two) =>
    fateOf(
      { side: "new", originalText, suggestedCode },
      follow(LOAD, two, 2),
      parsePatch(diff("", two)),
    );
  expect(fate(LOAD.replace(originalText, suggestedCode)).applied).toBe(true);
  expect(fate(LOAD.replace("(id)", "(key)"))).toEqual({
    placement: { state: "edited", ...lines(2) },
    currentText: "  const account = await accounts.find(key);",
  });
});
