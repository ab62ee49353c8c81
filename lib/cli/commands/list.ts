import type { Command } from "commander";
import { connect } from "../connection";
import { jsonOption, type OutputOptions, printResult, tell } from "../output";

export function addList(program: Command): void {
  program
    .command("list")
    .description("list reviews, latest activity first")
    .argument("[words...]", "search for these")
    .option("--limit <count>", "how many", Number, 20)
    .option("--cursor <cursor>", "go on from an earlier page")
    .addOption(jsonOption())
    .action(
      async (words: string[], options: OutputOptions & { limit: number; cursor?: string }) => {
        const { api } = await connect();
        const { limit, cursor } = options;
        const page = await api("GET /reviews", { q: words.join(" ") || undefined, limit, cursor });
        if (page.reviews.length === 0 && !options.json) return tell("No reviews.");
        const lines = page.reviews.map(({ id, status, kind, version, title }) =>
          [id, status.padEnd(17), kind, `v${version}`.padEnd(3), title].join("  "),
        );
        await printResult(options, page, lines.join("\n"));
        if (page.nextCursor) tell(`There are more: add --cursor ${page.nextCursor}`);
      },
    );
}
