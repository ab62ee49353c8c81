import type { Command } from "commander";
import { connect, reviewId } from "../connection";
import { printDecision } from "../decision";
import { withLocalImages } from "../local-files";
import { jsonOption, type OutputOptions, printResult } from "../output";

export function addFeedback(program: Command): void {
  program
    .command("feedback")
    .description("print a review's feedback, with its images downloaded")
    .argument("<id>", "a review's id or link", reviewId)
    .option("--wait", "wait for the decision; exit 0 if approved, 3 if changes are requested")
    .addOption(jsonOption())
    .action(async (id: string, options: OutputOptions & { wait?: boolean }) => {
      const connection = await connect();
      if (options.wait) {
        // Asked once first, because waiting would retry a wrong address for ever.
        const { url } = await connection.api("GET /reviews/:id", { id });
        return printDecision(connection, { id, url }, options);
      }
      const text = await connection.api("GET /reviews/:id/feedback", { id });
      const feedback = await withLocalImages(connection, text);
      await printResult(options, { id, feedback }, feedback);
    });
}
