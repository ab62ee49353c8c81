import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { startProcess } from "@/test/support/process";
import { useWorkstation } from "@/test/support/use-workstation";
import { REVIEW_ID } from "@/test/support/workstation";

const { server, machine } = useWorkstation();

async function submit(conversation: string, plan: string) {
  const input = machine.hookInput(conversation, plan);
  const hook = await machine.start(["hook", "claude"], { input });
  const id = await hook.prints(REVIEW_ID);
  const decision = async () => {
    const { code, stdout } = await hook.done;
    expect(code).toBe(0);
    const { hookSpecificOutput } = JSON.parse(stdout);
    expect(hookSpecificOutput.hookEventName).toBe("PermissionRequest");
    return hookSpecificOutput.decision;
  };
  return { id, hook, decision };
}

const decide = (id: string, verdict: string, note?: string, version = 1) =>
  server.api("POST /reviews/:id/verdicts", { id, version, verdict, note });

async function afterTool(conversation: string) {
  const input = machine.hookInput(conversation, "", "PostToolUse");
  const { stdout } = await machine.run(["hook", "claude"], { input });
  return stdout && JSON.parse(stdout).hookSpecificOutput.additionalContext;
}

describe("the hook", () => {
  test("conversations get their own decisions, and an approval ends a review", async () => {
    const [one, two] = await Promise.all([submit("one", "# One"), submit("two", "# Two")]);
    await decide(one.id, "approve");
    await decide(two.id, "request-changes", "Say how.");
    expect(await one.decision()).toEqual({
      behavior: "allow",
      updatedInput: { plan: "# One", planFilePath: join(machine.cwd, "one.md"), extra: 1 },
    });
    expect(await afterTool("one")).toBe("");
    expect(await two.decision()).toEqual({
      behavior: "deny",
      message: expect.stringMatching(/NOT approved.*resubmit.*Say how\./s),
    });

    const next = await submit("one", "# One, and more");
    next.hook.kill();
    expect(next.id).not.toBe(one.id);
  });

  test("a hook that died gets the decision that it missed, with all of a long feedback", async () => {
    const first = await submit("died", "# Plan");
    first.hook.kill();
    await first.hook.done;
    await decide(first.id, "request-changes", `${"Too vague. ".repeat(1000)}The end.`);
    const { message } = await (await submit("died", "# Plan")).decision();
    expect(message.length).toBeLessThan(10_000);
    expect(readFileSync(/\S+feedback\.md$/.exec(message)![0], "utf8")).toContain("The end.");
  });

  test("an approval brings the team's edits, and its notes once", async () => {
    const { id, decision } = await submit("edited", "# Plan\n\nUse a cache.");
    const content = "# Plan\n\nUse an index.";
    await server.api("POST /reviews/:id/versions", { id, content });
    await decide(id, "approve", "Mind the migration.", 2);
    expect((await decision()).updatedInput.plan).toBe(content);
    expect(readFileSync(join(machine.cwd, "edited.md"), "utf8")).toBe(content);
    expect(await afterTool("edited")).toMatch(/edited during the review.*Mind the migration\./s);
    expect(await afterTool("edited")).toBe("");
  });

  test("an error gives no decision", async () => {
    const { id, hook } = await submit("binned", "# Plan");
    await server.api("DELETE /reviews/:id", { id });
    expect(await hook.done).toMatchObject({ code: 1, stdout: "" });
    const garbled = await machine.run(["hook", "claude"], { input: "{" });
    expect(garbled).toMatchObject({ code: 1, stdout: "" });
  });
});

describe("setup", () => {
  const theirs = {
    model: "any",
    hooks: { PostToolUse: [{ matcher: "Edit", hooks: [{ type: "command", command: "lint" }] }] },
  };

  test("keeps all else, can run twice, works from any folder, and can be undone", async () => {
    const before = `${JSON.stringify(theirs, null, "\t")}\n`;
    const path = machine.write(".claude/settings.local.json", before);
    machine.write("src/a.txt", "");
    await machine.run(["setup", "claude"]);
    await machine.run(["setup", "claude"], { cwd: join(machine.cwd, "src") });
    const { model, hooks } = JSON.parse(readFileSync(path, "utf8"));
    expect([model, hooks.PostToolUse.length]).toEqual(["any", 2]);
    expect(hooks.PermissionRequest).toMatchObject([
      { matcher: "ExitPlanMode", hooks: [{ type: "command", timeout: 604_800 }] },
    ]);
    expect(existsSync(join(machine.home, ".claude"))).toBe(false);

    const hook = startProcess("sh", ["-c", hooks.PermissionRequest[0].hooks[0].command], {
      cwd: "/",
      env: { ...machine.env, PLANROOM_URL: "" },
      input: machine.hookInput("installed", "# Installed"),
    });
    await decide(await hook.prints(REVIEW_ID), "approve");
    expect((await hook.done).stdout).toContain('"allow"');

    await machine.run(["setup", "claude", "--remove"]);
    expect(readFileSync(path, "utf8")).toBe(before);
  });

  test("--global writes the user's settings, but only if the connection works", async () => {
    const path = join(machine.home, ".claude/settings.json");
    await machine.run(["setup", "claude", "--global"], { env: { PLANROOM_TOKEN: "revoked" } });
    expect(existsSync(path)).toBe(false);
    await machine.run(["setup", "claude", "--global"]);
    expect(readFileSync(path, "utf8")).toContain("hook claude");
  });

  test("leaves a broken settings file alone", async () => {
    const path = machine.write(".claude/settings.local.json", '{"model": ');
    expect((await machine.run(["setup", "claude"])).stderr).toContain("is not valid JSON");
    expect(readFileSync(path, "utf8")).toBe('{"model": ');
  });
});
