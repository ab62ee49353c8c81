import { expect, test } from "vitest";
import { createRepository, GIT_ENV, numberedLines } from "@/test/support/git";
import { useWorkstation } from "@/test/support/use-workstation";

const { server, machine } = useWorkstation();

const TEXT = numberedLines(30);

async function diff(cwd, ...args) {
  const result = await machine.run(["diff", "--json", ...args], { cwd, env: GIT_ENV });
  const review = result.stdout ? JSON.parse(result.stdout) : undefined;
  return { ...result, review, paths: review?.files.map(({ path }) => path) };
}

function workInProgress() {
  const repository = createRepository({
    "src/edited.ts": TEXT,
    "staged.ts": "1\n",
    ".gitignore": "*.log\n",
  });
  repository.diff({ "staged.ts": "2\n" });
  repository.write({ "src/edited.ts": `${TEXT}더\n`, "new [1].ts": "new\n", "debug.log": "x\n" });
  return repository;
}

test("sends the working tree and its files whole, whatever git's settings, and names what is untracked", async () => {
  const { folder, git } = workInProgress();
  git("config", "color.ui", "always");
  git("config", "diff.relative", "true");
  git("config", "diff.external", "false");
  const { review, paths, stderr } = await diff(`${folder}/src`);
  expect(paths).toEqual(["src/edited.ts", "staged.ts"]);
  expect(stderr).toBe("Leaving out 1 untracked file; --untracked sends them:\n  ../new [1].ts\n");
  const whole = await server.api("GET /reviews/:id/diff/whole-file", {
    id: review.id,
    path: paths[0],
  });
  expect(whole.content).toBe(`${TEXT}더\n`);
});

test("--untracked sends them too, and leaves the index alone", async () => {
  const { folder, git } = workInProgress();
  const status = git("status", "--short");
  const { review, paths } = await diff(folder, "--untracked", "--hunks-only");
  expect(paths).toEqual(["new [1].ts", "src/edited.ts", "staged.ts"]);
  expect(git("status", "--short")).toBe(status);
  expect(await server.api("GET /reviews/:id/diff/state", { id: review.id })).toMatchObject({
    expandable: false,
  });
});

test("takes git's own arguments, and adds a version with --review", async () => {
  const { folder, commit } = workInProgress();
  const { review, paths } = await diff(folder, "--staged");
  expect(paths).toEqual(["staged.ts"]);
  commit({ "src/edited.ts": null });
  const next = await diff(folder, "--review", review.id, "base..HEAD", "--", "src/edited.ts");
  expect(next).toMatchObject({ review: { id: review.id, version: 2 }, paths: ["src/edited.ts"] });
});

test("works before the first commit", async () => {
  machine.write("first.ts", "1\n");
  expect((await diff(machine.cwd, "--untracked")).paths).toEqual(["first.ts"]);
});

test("says in one line why there is nothing to send", async () => {
  const { folder } = createRepository({ a: "1\n" });
  expect((await diff(folder)).stderr).toBe("There are no changes to review.\n");
  expect((await diff(folder, "no-such-branch")).stderr).toMatch(/^git: .*no-such-branch.*\n$/);
  expect((await diff(machine.home)).stderr).toMatch(/^git: .*not a git repository.*\n$/);
});
