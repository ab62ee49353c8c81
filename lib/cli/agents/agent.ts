import { Argument } from "commander";
import * as claudeHook from "./claude-hook";
import * as claudeSettings from "./claude-settings";

/** All that differs from one coding agent to the next. */
interface Agent {
  /** Answers one call of the hook. */
  hook(input: string, serverUrl?: string): Promise<void>;
  /** The settings of a repository, or the user's where none is given. */
  settingsPath(scope: { repository?: string }): string;
  /** The settings with our hook running `command`, or without our hook where none is given. */
  withHook(settings: object, command?: string): object;
}

export const AGENTS = {
  claude: { ...claudeHook, ...claudeSettings },
} satisfies Record<string, Agent>;

export type AgentName = keyof typeof AGENTS;

export function agentArgument(): Argument {
  return new Argument("<agent>", "the coding agent").choices(Object.keys(AGENTS));
}
