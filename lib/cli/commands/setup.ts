import { existsSync } from "node:fs";
import { mkdir, writeFile } from "node:fs/promises";
import { dirname, join } from "node:path";
import type { Command } from "commander";
import { agentArgument, type AgentName, AGENTS } from "../agents/agent";
import { connect } from "../connection";
import { readJsonFile } from "../json-file";
import { jsonOption, type OutputOptions, printResult, tell } from "../output";
import { repositoryRoot } from "../repository";

interface SetupOptions extends OutputOptions {
  global?: boolean;
  remove?: boolean;
}

export function addSetup(program: Command): void {
  program
    .command("setup")
    .description("install an agent's hook, so that its plans go to the team")
    .addArgument(agentArgument())
    .option("--global", "for every project of yours, not only this repository")
    .option("--remove", "take the hook out again")
    .addOption(jsonOption())
    .action(setUp);
}

async function setUp(name: AgentName, options: SetupOptions): Promise<void> {
  const agent = AGENTS[name];
  const repository = options.global ? undefined : (repositoryRoot(".") ?? process.cwd());
  const path = agent.settingsPath({ repository });
  const { value: settings, indent } = await readJsonFile(path);

  async function write(command?: string): Promise<void> {
    await mkdir(dirname(path), { recursive: true });
    await writeFile(path, `${JSON.stringify(agent.withHook(settings, command), null, indent)}\n`);
  }

  if (options.remove) {
    if (existsSync(path)) await write();
    return printResult(options, { path }, `${path} no longer has the hook.`);
  }

  const { url, api } = await connect();
  const { workspace } = await api("GET /me", {});
  // Whole paths work from any folder, and a later login elsewhere does not redirect these plans.
  const script = join(import.meta.dirname, "planroom.js");
  const command = [process.execPath, script, "hook", name, "--url", url].map(quote).join(" ");
  await write(command);

  const summary = `Plans from ${repository ?? "all your projects"} now go to ${workspace?.name} at ${url}.`;
  await printResult(options, { path, command, url }, `${summary}\nThe hook is in ${path}.`);
  if (process.env.PLANROOM_TOKEN) {
    tell(
      "The token came from PLANROOM_TOKEN. Set that for the agent too, or run `planroom login`.",
    );
  }
}

function quote(word: string): string {
  return /^[\w./:@-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}
