import { spawnSync } from "node:child_process";
import { chmodSync, readFileSync, symlinkSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { createRepository, numberedLines } from "@/test/support/git";
import { looksLikePatch } from "./detect";
import { parsePatch } from "./parse";
import { summarize, titleOf } from "./summary";

const fixture = (name) => readFileSync(`test/fixtures/patches/${name}`, "utf8");
const filesOf = (text) => summarize(parsePatch(text));
const SIMPLE = fixture("simple.diff");

test.each(Object.entries(JSON.parse(fixture("expected.json"))))("reads %s", (name, files) => {
  const expected = files.map((file) => ({ added: 0, deleted: 0, ...file }));
  const text = fixture(name);
  for (const saved of [text, `\uFEFF${text}`, `\n\n${text}\n\n`, text.replace(/\r?\n/g, "\r\n")]) {
    expect(looksLikePatch(saved)).toBe(true);
    expect(filesOf(saved)).toEqual(expected);
  }
  expect(filesOf(text.replace(/[ \t]+$/gm, "").trimEnd())).toEqual(expected);
  expect(filesOf(`${text.replace(/\r?\n/g, "  \n")}   \n`)).toEqual(expected);
});

test("keeps a file's own CRLF, and drops that of an editor", () => {
  const { files } = parsePatch(fixture("every-kind.diff"));
  expect(files.find(({ path }) => path === "docs/windows.txt").hunks[0].lines).toContain(
    "+line 2\r",
  );
  expect(parsePatch(fixture("saved-with-crlf.diff"))).toEqual(parsePatch(SIMPLE));
});

test("keeps escape codes that are content", () => {
  const [file] = parsePatch("--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n+\x1b[31mred\n").files;
  expect(file.hunks[0].lines[1]).toBe("+\x1b[31mred");
});

describe("diffs made by git", () => {
  test("name the same files whatever the options", () => {
    const repository = createRepository({
      "a/b/deep.txt": "1\n",
      "mode only.sh": "run\n",
      "old name.txt": numberedLines(20),
      "gone b/empty": "",
      "image 1.png": new Uint8Array([0, 1]),
      'tab\tand "quote".txt': "1\n",
      link: "was a file\n",
    });
    repository.write({ link: null });
    symlinkSync("a", `${repository.folder}/link`);
    chmodSync(`${repository.folder}/mode only.sh`, 0o755);
    const changes = {
      "a/b/deep.txt": "2\n",
      "old name.txt": null,
      "새 이름.txt": numberedLines(21),
      "gone b/empty": null,
      "image 1.png": new Uint8Array([0, 2]),
      'tab\tand "quote".txt': "2\n",
      "b/new.txt": "new\n",
    };
    repository.diff(changes);

    for (const flags of [
      [],
      ["--no-prefix"],
      ["--src-prefix=before/", "--dst-prefix=after/"],
      ["--color", "--stat", "--summary", "-p"],
      ["--binary", "--full-index", "-U0"],
    ]) {
      const text = repository.diff({}, ...flags);
      expect(looksLikePatch(text)).toBe(true);
      expect(filesOf(text), flags.join(" ")).toEqual([
        { path: "a/b/deep.txt", added: 1, deleted: 1 },
        { path: "b/new.txt", added: 1, deleted: 0 },
        { path: "gone b/empty", added: 0, deleted: 0 },
        { path: "image 1.png", binary: true, added: 0, deleted: 0 },
        { path: "link", added: 1, deleted: 1 },
        { path: "mode only.sh", added: 0, deleted: 0 },
        { path: 'tab\tand "quote".txt', added: 1, deleted: 1 },
        { path: "새 이름.txt", oldPath: "old name.txt", added: 1, deleted: 0 },
      ]);
    }
  });

  test("a series of commits is read as its net change, in either order", () => {
    const text = numberedLines(40);
    const repository = createRepository({ "a.txt": text, "undone.txt": "same\n" });
    const first = text.replace("line 5\n", "five\nextra\n");
    repository.commit(
      { "a.txt": first, "undone.txt": "x\n", "brief.txt": "x\n" },
      "첫 번째 commit",
    );
    const second = first.replace("extra\n", "").replace("line 30\n", "");
    repository.commit({ "a.txt": null, "b.txt": second }, "Quote\n\n--- a/x\n@@ not a hunk");
    repository.commit({ "b.txt": `top\n${second}`, "undone.txt": "same\n", "brief.txt": null });

    const [net] = parsePatch(repository.git("diff", "base")).files;
    for (const command of ["format-patch --stdout", "log -p", "log -p --reverse"]) {
      const { files } = parsePatch(repository.git(...command.split(" "), "base..HEAD"));
      expect(files).toMatchObject([{ path: "b.txt", oldPath: "a.txt", change: "renamed" }]);
      expect(files[0].hunks).toEqual(net.hunks.map((hunk) => ({ ...hunk, heading: undefined })));
    }
    expect(titleOf(parsePatch(repository.git("format-patch", "--stdout", "base")))).toBe(
      "첫 번째 commit",
    );
  });

  test("diff -ruN tells added, deleted and binary files", () => {
    const { folder } = createRepository({
      "v1/gone.txt": "1\n",
      "v2/new.txt": "1\n2\n",
      "v1/z.bin": new Uint8Array([0, 1]),
      "v2/z.bin": new Uint8Array([0, 2]),
    });
    const { stdout } = spawnSync("diff", ["-ruN", "v1", "v2"], { cwd: folder, encoding: "utf8" });
    expect(parsePatch(stdout).files).toMatchObject([
      { path: "gone.txt", change: "deleted" },
      { path: "new.txt", change: "added" },
      { path: "z.bin", binary: true },
    ]);
  });
});

describe("a fault names its line", () => {
  const firstLines = (count) => `${SIMPLE.split("\n").slice(0, count).join("\n")}\n`;
  const below = (text) => fixture("every-kind.diff") + text;
  const offset = below("").split("\n").length - 1;

  test.each([
    ["cut in a hunk", firstLines(9), 5],
    ["cut in a later file", below(firstLines(17)), offset + 14],
    ["cut after the names", firstLines(4), 4],
    ["cut after the index line", firstLines(2), 2],
    ["cut before a hunk's only new line", "--- a/x\n+++ b/x\n@@ -1 +1 @@\n-a\n", 3],
    ["a line too many", SIMPLE.replace("   return row;", "   return row;\n+more\n+more"), 5],
    ["a wrapped line", SIMPLE.replace("|| row", "||\nrow"), 5],
    ["a broken header", SIMPLE.replace("@@ -19,6 +19,5", "@@ -19,6 19,5"), 14],
    ["hunks out of order", SIMPLE.replace("@@ -19,6 +19,5", "@@ -2,6 +2,5"), 14],
    ["no file name", "@@ -1 +1 @@\n-a\n+b\n", 1],
    ["a merge", "diff --cc x\n@@@ -1,1 -1,1 +1,1 @@@\n", 1],
    ["changes that contradict", SIMPLE + SIMPLE, 22],
  ])("%s", (_, text, line) => {
    expect(looksLikePatch(text)).toBe(true);
    expect(() => parsePatch(text)).toThrow(new RegExp(`line ${line}\\b`, "i"));
  });
});

test.each([
  `# Plan\n\nApply this:\n\n\`\`\`diff\n${SIMPLE}\`\`\`\n`,
  `\`\`\`diff\n${SIMPLE}\`\`\`\n\nThen deploy.`,
  `---\ntitle: Plan\n---\n\n${SIMPLE}`,
  `Index: the steps below\n\n1. Build\n`,
  `From: lead@example.com\n\nThe plan:\n\n\`\`\`\n${SIMPLE}\`\`\`\n`,
  "commit 5f17804 broke the build, so the plan is to revert it.",
  "",
])("a plan stays a plan: %#", (plan) => {
  expect(looksLikePatch(plan)).toBe(false);
});

test("a diff below a prompt or a rule is a diff", () => {
  expect(looksLikePatch(`${"=".repeat(67)}\n--- x\n+++ x\n@@ -1 +1 @@\n-a\n+b\n`)).toBe(true);
  expect(looksLikePatch(`dev@laptop:~/app$ git diff\n${SIMPLE}`)).toBe(true);
});
