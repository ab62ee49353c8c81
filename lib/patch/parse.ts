import { LIMITS } from "@/lib/model/limits";
import { plural } from "@/lib/model/plural";
import { Problem } from "@/lib/model/problem";
import { readSection } from "./read-section";
import { type Section, splitSections } from "./sections";
import { squash } from "./squash";
import type { Patch, PatchFile } from "./types";

/** Reads a unified diff, or a series of commits as their net change. A fault names its line. */
export function parsePatch(text: string): Patch {
  const sections = splitSections(text);
  const hasHeaders = sections.some(({ kind }) => kind === "file");
  const commits: PatchFile[][] = [[]];
  const lineOf = new Map<PatchFile, number>();

  for (const section of sections) {
    if (section.kind === "commit") commits.push([]);
    // A commit message may quote anything; only without file headers can it hold the diff itself.
    if (section.kind === "commit" && hasHeaders) continue;
    for (const file of readSection(section, section === sections.at(-1))) {
      commits.at(-1)!.push(file);
      lineOf.set(file, section.line);
    }
    if (lineOf.size > LIMITS.diffFiles) {
      const limit = plural(LIMITS.diffFiles, "file");
      throw new Problem(
        "too-large",
        `The diff changes more than the limit of ${limit}. Split it up.`,
      );
    }
  }
  if (lineOf.size === 0) {
    throw new Problem(
      "invalid",
      "From line 1 to its end, this text holds no unified diff. Use the output of git diff or diff -u.",
    );
  }

  const message = sections.find(({ kind }) => kind === "commit");
  const newestFirst = message?.text.startsWith("commit") ?? false;
  return { files: netFiles(commits, newestFirst, lineOf), subject: message && subjectOf(message) };
}

/** `git log` lists the newest commit first unless told otherwise, so both orders are tried. */
function netFiles(
  commits: PatchFile[][],
  newestFirst: boolean,
  lineOf: Map<PatchFile, number>,
): PatchFile[] {
  const likely = squash(newestFirst ? commits.toReversed() : commits);
  if (Array.isArray(likely)) return likely;
  const otherwise = squash(newestFirst ? commits : commits.toReversed());
  if (Array.isArray(otherwise)) return otherwise;
  throw new Problem(
    "invalid",
    `The change to ${likely.conflict.path} at line ${lineOf.get(likely.conflict)} does not follow from the patch's other changes to that file. Submit them as one diff: git diff <base>...<head>.`,
  );
}

function subjectOf({ text }: Section): string | undefined {
  const mailed = /^Subject: (?:\[[^\]\n]*\] )?(.*(?:\n .*){0,9})/m.exec(text)?.[1];
  const subject = mailed?.replaceAll("\n", "") ?? /^ {4}(\S.*)/m.exec(text)?.[1];
  return subject && decodeMailWords(subject).trim();
}

/** `git format-patch` writes a subject that is not ASCII as RFC 2047 encoded words. */
function decodeMailWords(subject: string): string {
  return subject
    .replace(/=\?UTF-8\?q\?([^?]*)\?=(?: (?==\?))?/gi, (_, word: string) =>
      word.replace(/(?:=[0-9A-F]{2})+/g, (run) => {
        const bytes = run.slice(1).split("=");
        return new TextDecoder().decode(Uint8Array.from(bytes, (hex) => parseInt(hex, 16)));
      }),
    )
    .replaceAll("\0", "");
}
