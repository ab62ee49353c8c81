import type { Command } from "commander";
import { jsonOption, type OutputOptions, printResult, tell } from "@/lib/cli/output";
import { plural } from "@/lib/model/plural";

/** The commands for the server's host. Each loads its code on use, so the others start quickly. */
export function addHostCommands(program: Command): void {
  program.commandsGroup("On the server's host:");

  program
    .command("serve")
    .description("run the server; the environment configures it")
    .action(async () => {
      // React picks its build as it loads.
      Object.assign(process.env, { NODE_ENV: "production" });
      const { startPages } = await import("./pages");
      const { serve } = await import("./serve");
      await serve(() => startPages({ dev: false }));
    });

  program
    .command("backup")
    .description("write everything to one file, also while the server runs")
    .argument("<file>", "where to write, or - for standard output")
    .addOption(jsonOption())
    .action(async (file: string, options: OutputOptions) => {
      const { backUp } = await import("./backup-file");
      await backUp(file);
      if (file !== "-") await printResult(options, { file }, `Backed up to ${file}.`);
    });

  program
    .command("restore")
    .description("load a backup into either kind of database, with the server stopped")
    .argument("<file>", "a backup, or - for standard input")
    .option("--force", "replace what the database holds")
    .addOption(jsonOption())
    .action(async (file: string, options: OutputOptions & { force?: boolean }) => {
      const { restore } = await import("./backup-file");
      const restored = await restore(file, options);
      const summary = `Restored ${plural(restored.rows, "row")}, as of ${restored.createdAt}.`;
      await printResult(options, restored, summary);
    });

  program
    .command("reset-password")
    .description("print a link that sets a new password, for someone who is locked out")
    .argument("<email>", "the account's address")
    .addOption(jsonOption())
    .action(async (email: string, options: OutputOptions) => {
      const { resetLink } = await import("./operations");
      const url = await resetLink(email);
      tell("Open this link to choose a new password. It works once.");
      await printResult(options, { url }, url);
    });
}
