import type { Command } from "commander";
import { Problem } from "@/lib/model/problem";
import { openBrowser } from "../browser";
import { connect, reviewId } from "../connection";
import { jsonOption, type OutputOptions, printResult } from "../output";

export function addOpen(program: Command): void {
  program
    .command("open")
    .description("open a review in the browser, and print its link")
    .argument("[id]", "a review's id; the latest if absent", reviewId)
    .addOption(jsonOption())
    .action(async (id: string | undefined, options: OutputOptions) => {
      const { api } = await connect();
      const review = id
        ? await api("GET /reviews/:id", { id })
        : (await api("GET /reviews", { limit: 1 })).reviews[0];
      if (!review) throw new Problem("not-found", "There is no review yet. Submit one first.");
      openBrowser(review.url);
      await printResult(options, { id: review.id, url: review.url }, review.url);
    });
}
