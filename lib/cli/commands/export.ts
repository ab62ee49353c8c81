import { type Command, Option } from "commander";
import { connect, reviewId } from "../connection";
import { jsonOption, type OutputOptions, print, printResult } from "../output";

interface ExportOptions extends OutputOptions {
  target: "planroom" | "plannotator";
  format: "link" | "markdown" | "json";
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
    .addOption(jsonOption())
    .action(async (id: string, options: ExportOptions) => {
      const { api } = await connect();
      const { format, target } = options;
      if (format === "link") {
        const share = await api("GET /reviews/:id/share", { id, target });
        return printResult(options, share, share.url);
      }
      const file = await api("GET /reviews/:id/export", { id, format });
      await (typeof file === "string"
        ? printResult(options, { markdown: file }, file)
        : print(JSON.stringify(file, null, 2)));
    });
}
