import type { Command } from "commander";
import { plural } from "@/lib/model/plural";
import { messageOf, Problem } from "@/lib/model/problem";
import { connect } from "../connection";
import { readChange } from "../git-diff";
import { tell } from "../output";
import {
  type SubmitOptions,
  type SubmittedReview,
  submitText,
  withSubmitOptions,
} from "../submit-text";

interface DiffOptions extends SubmitOptions {
  untracked?: boolean;
  hunksOnly?: boolean;
}

const NAMED_AT_MOST = 20;

const EXAMPLES = `
Examples:
  planroom diff                     the working tree, staged or not, against the last commit
  planroom diff --staged
  planroom diff main...HEAD -- src`;

export function addDiff(program: Command): void {
  withSubmitOptions(program.command("diff"))
    .description("submit a git diff for review, and print its link")
    .argument("[git-arguments...]", "passed on to git diff")
    .option("--untracked", "also send files that git does not track and does not ignore")
    .option("--hunks-only", "do not send the changed files whole; context cannot be expanded")
    .allowUnknownOption()
    .addHelpText("after", EXAMPLES)
    .action(async (args: string[], options: DiffOptions) => {
      const { patch, untracked } = readChange(withDashes(args), options.untracked ?? false);
      if (untracked.length > 0) nameUntracked(untracked, options);
      if (!patch) throw new Problem("invalid", "There are no changes to review.");
      await submitText({ content: patch, kind: "code" }, options, async (review) => {
        if (!options.hunksOnly) await sendWholeFiles(review, patch);
      });
    });
}

/** The argument parser may drop the `--` that tells git where paths begin. */
function withDashes(args: string[]): string[] {
  const dashes = process.argv.indexOf("--");
  if (dashes < 0 || args.includes("--")) return args;
  return args.toSpliced(args.length - (process.argv.length - dashes - 1), 0, "--");
}

function nameUntracked(paths: string[], { untracked }: DiffOptions): void {
  const count = plural(paths.length, "untracked file");
  tell(untracked ? `Sending ${count}:` : `Leaving out ${count}; --untracked sends them:`);
  for (const path of paths.slice(0, NAMED_AT_MOST)) tell(`  ${path}`);
  if (paths.length > NAMED_AT_MOST) tell(`  and ${paths.length - NAMED_AT_MOST} more`);
}

/** The review is there by now, so a failure here must not keep its link from the user. */
async function sendWholeFiles({ id, version }: SubmittedReview, patch: string): Promise<void> {
  try {
    const files = (await import("../whole-files")).readWholeFiles(patch);
    const { api } = await connect();
    if (files.length > 0) await api("POST /reviews/:id/diff/whole-files", { id, version, files });
  } catch (error) {
    tell(`Reviewers will not be able to expand context. ${messageOf(error)}`);
  }
}
