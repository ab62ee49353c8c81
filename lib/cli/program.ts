import { Command } from "commander";
import { messageOf } from "@/lib/model/problem";
import { version } from "@/package.json";
import { addDiff } from "./commands/diff";
import { addExport } from "./commands/export";
import { addFeedback } from "./commands/feedback";
import { addHook } from "./commands/hook";
import { addImport } from "./commands/import";
import { addLink } from "./commands/link";
import { addList } from "./commands/list";
import { addLogin } from "./commands/login";
import { addOpen } from "./commands/open";
import { addSetup } from "./commands/setup";
import { addSubmit } from "./commands/submit";
import { jsonOption, type OutputOptions, tell } from "./output";

const EPILOGUE = `
Environment:
  PLANROOM_URL    the server to talk to (default: that of the latest login)
  PLANROOM_TOKEN  an API token (default: the one that login saved)
  BROWSER         the program that opens links, or "none"

Exit codes:
  0  done; with --wait, approved
  1  failed, and standard error says why
  3  with --wait, changes were requested`;

const GROUPS = {
  "Reviews:": [addSubmit, addDiff, addFeedback, addList, addOpen],
  "Share links:": [addImport, addExport, addLink],
  "Connecting an agent:": [addLogin, addSetup, addHook],
};

/** Every command that is a client of the HTTP API. */
export function createProgram(): Command {
  const program = new Command("planroom")
    .description("Review an AI coding agent's plan or diff together, live, at one link.")
    .version(version)
    .helpCommand(false)
    .enablePositionalOptions()
    .addOption(jsonOption())
    .hook("preAction", (root, command) => {
      if (root.opts<OutputOptions>().json) command.setOptionValue("json", true);
    })
    .addHelpText("after", EPILOGUE);
  for (const [heading, commands] of Object.entries(GROUPS)) {
    program.commandsGroup(heading);
    for (const add of commands) add(program);
  }
  return program;
}

export async function run(program: Command): Promise<void> {
  // `print` reports a closed pipe to its caller.
  process.stdout.on("error", () => {});
  try {
    await program.parseAsync();
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code !== "EPIPE") tell(messageOf(error));
    process.exit(1);
  }
}
