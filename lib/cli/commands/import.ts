import type { Command } from "commander";
import type { ApiClient } from "@/lib/api/client";
import { plural } from "@/lib/model/plural";
import { isProblem, messageOf, Problem } from "@/lib/model/problem";
import { connect, reviewId } from "../connection";
import { type Source, sourcesOf } from "../import-sources";
import { jsonOption, type OutputOptions, printResult, showProgress, tell } from "../output";

interface ImportOptions extends OutputOptions {
  review?: string;
}

interface Imported {
  result: object;
  line: string;
}

export function addImport(program: Command): void {
  program
    .command("import")
    .description("import share links, or Markdown plans, as new reviews")
    .argument("<sources...>", "links, files of links, payload files, plans, folders of plans, or -")
    .option("--review <id>", "merge the links' notes into this review", reviewId)
    .addOption(jsonOption())
    .action(async (args: string[], options: ImportOptions) => {
      const sources = (await Promise.all(args.map(sourcesOf))).flat();
      const [first] = sources;
      if (!first) throw new Problem("invalid", `There is no Markdown file in ${args.join(", ")}.`);
      const { api } = await connect();
      if (sources.length > 1) return importMany(api, sources, options);
      const { result, line } = await importOne(api, first, options);
      await printResult(options, result, line);
    });
}

async function importOne(
  api: ApiClient,
  source: Source,
  options: ImportOptions,
): Promise<Imported> {
  const input = await source.read();
  if (!options.review) {
    const { content: _, ...review } = await api("POST /reviews", input);
    return { result: review, line: review.url };
  }
  if (!("shareUrl" in input)) {
    throw new Problem("invalid", "Only a link can be merged. For a new version, use `submit`.");
  }
  const result = await api("POST /reviews/:id/imports", { id: options.review, ...input });
  return { result, line: `Added ${plural(result.added, "note")}, skipped ${result.skipped}.` };
}

/** One bad source stops nothing. A lost server or token does, since all the rest would fail too. */
async function importMany(
  api: ApiClient,
  sources: Source[],
  options: ImportOptions,
): Promise<void> {
  const imported: (Imported & { source: string })[] = [];
  const failed: { source: string; error: string }[] = [];
  let halted: string | undefined;
  for (const [index, source] of sources.entries()) {
    try {
      if (halted) throw new Error(halted);
      imported.push({ source: source.name, ...(await importOne(api, source, options)) });
    } catch (error) {
      failed.push({ source: source.name, error: messageOf(error) });
      const fatal = isProblem(error) && ["unavailable", "unauthenticated"].includes(error.code);
      if (fatal) halted = "Not tried.";
    }
    showProgress(index + 1, sources.length);
  }

  await printResult(
    options,
    { imported: imported.map(({ source, result }) => ({ source, ...result })), failed },
    imported.map(({ source, line }) => `${line}\t${source}`).join("\n"),
  );
  tell(`Imported ${imported.length} of ${sources.length}.${failed.length > 0 ? " Failed:" : ""}`);
  for (const { source, error } of failed) tell(`  ${source}: ${error}`);
  if (failed.length > 0) process.exitCode = 1;
}
