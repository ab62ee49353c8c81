import type { Command } from "commander";
import type { OutputOf } from "@/lib/api/client";
import { connect, reviewId } from "./connection";
import { printDecision } from "./decision";
import { jsonOption, type OutputOptions, print, printResult, tell } from "./output";
import { projectOf } from "./repository";

export interface SubmitOptions extends OutputOptions {
  review?: string;
  title?: string;
  wait?: boolean;
}

export type SubmittedReview = OutputOf<"POST /reviews/:id/versions">;

export function withSubmitOptions(command: Command): Command {
  return command
    .option("--review <id>", "add a version to this review (an id or a link)", reviewId)
    .option("--title <title>", "the title of a new review")
    .option("--wait", "print the team's feedback; exit 0 if approved, 3 if changes are requested")
    .addOption(jsonOption());
}

/** A new review or a new version. `onSubmitted` runs before any waiting. */
export async function submitText(
  text: { content: string; kind?: "plan" | "code"; title?: string },
  options: SubmitOptions,
  onSubmitted?: (review: SubmittedReview) => Promise<unknown>,
): Promise<SubmittedReview> {
  const connection = await connect();
  const { api } = connection;
  const title = options.title ?? text.title;
  const review = options.review
    ? await api("POST /reviews/:id/versions", { id: options.review, content: text.content })
    : await api("POST /reviews", { ...text, title, ...projectOf(process.cwd()) });
  await onSubmitted?.(review);

  if (!options.wait) await printResult(options, review, review.url);
  else {
    // Standard output is one JSON value, and that is to be the decision.
    await (options.json ? tell : print)(review.url);
    await printDecision(connection, review, options);
  }
  return review;
}
