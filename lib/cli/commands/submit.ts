import { type Command, Option } from "commander";
import { readText } from "../read-text";
import { type SubmitOptions, submitText, withSubmitOptions } from "../submit-text";

export function addSubmit(program: Command): void {
  withSubmitOptions(program.command("submit"))
    .description("submit a plan or a patch for review, and print its link")
    .argument("<file>", "a Markdown or patch file, or - for standard input")
    .addOption(new Option("--kind <kind>", "detected when absent").choices(["plan", "code"]))
    .action(async (file: string, options: SubmitOptions & { kind?: "plan" | "code" }) => {
      await submitText({ content: await readText(file), kind: options.kind }, options);
    });
}
