import type { Command } from "commander";
import { agentArgument, type AgentName, AGENTS } from "../agents/agent";
import { readText } from "../read-text";

export function addHook(program: Command): void {
  program
    .command("hook")
    .description("answer an agent's hook: submit its plan, and wait for the team")
    .addArgument(agentArgument())
    .option("--url <url>", "the server, in place of PLANROOM_URL and the latest login")
    .action(async (name: AgentName, options: { url?: string }) => {
      await AGENTS[name].hook(await readText("-"), options.url);
    });
}
