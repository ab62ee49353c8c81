import { type Command, Option } from "commander";
import { connect, reviewId } from "../connection";
import { jsonOption, type OutputOptions, print, printResult } from "../output";

interface ExportOptions extends OutputOptions {
  target: "planroom" | "plannotator";
  format: "link" | "markdown" | "json";
  discussion?: boolean;
}

export function addExport(program: Command): void {
  program
    .command("export")
    .description("print a review as a share link, as Markdown or as JSON")
    .argument("<id>", "a review's id or link", reviewId)
    .addOption(
      new Option("--format <format>", "what to print")
        .choices(["link", "markdown", "json"])
        .default("link"),
    )
    .addOption(
      new Option("--target <target>", "who will open the link")
        .choices(["planroom", "plannotator"])
        .default("planroom"),
    )
    .option("--discussion", "add the threads to the Markdown")
    .addOption(jsonOption())
    .action(async (id: string, options: ExportOptions) => {
      const { api } = await connect();
      const { format, target } = options;
      if (format === "link") {
        const share = await api("GET /reviews/:id/share", { id, target });
        return printResult(options, share, share.url);
      }
      if (format === "json") {
        return print(JSON.stringify(await api("GET /reviews/:id/export", { id }), null, 2));
      }
      const discussion = options.discussion ? "true" : undefined;
      const markdown = await api("GET /reviews/:id/markdown", { id, discussion });
      await printResult(options, { markdown }, markdown);
    });
}
