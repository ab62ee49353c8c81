import type { StructuredPatch } from "diff";
import { Problem } from "@/lib/model/problem";
import { commonPath, gitPaths, NO_FILE } from "./paths";
import { readHunks } from "./read-hunks";
import { BINARY_PAIR, lastLine, malformed, type Section } from "./sections";
import type { Hunk, PatchFile } from "./types";

/** Git's ids for no content, with SHA-1 and SHA-256. */
const EMPTY_BLOB = /^(?:e69d|473a)/;
/** `diff -N` dates a missing file at the start of 1970, in local time. */
const EPOCH = /^19(?:70-01-01|69-12-31) /;
const MAX_PATH_LENGTH = 1024;

/** The files in a section: one, but for a bare run of `---` and `+++` pairs. */
export function readSection(section: Section, isLast: boolean): PatchFile[] {
  const { text, line } = section;
  if (/^diff --c/.test(text)) {
    throw new Problem(
      "invalid",
      `Line ${line} starts the combined diff of a merge, which has no single old side. Compare with one parent: git diff <commit>^ <commit>.`,
    );
  }
  const binaryPair = BINARY_PAIR.exec(text.split("\n", 1)[0]!);
  if (binaryPair) {
    const path = checkedPath(commonPath(binaryPair[1]!, binaryPair[2]!), line);
    return [{ path, change: "modified", binary: true, hunks: [] }];
  }

  const isGit = text.startsWith("diff --git ");
  if (!isGit && !/^@@ /m.test(text)) {
    if (/^\+\+\+ /m.test(text) || (section.kind === "file" && /^--- /m.test(text))) {
      throw malformed(lastLine(section), "a unified diff needs an @@ hunk here, as diff -u writes");
    }
    return [];
  }

  return readHunks(section).flatMap(({ parsed, hunks, line: hunkLine }) => {
    if (parsed.isGit) return gitFile(section, parsed, hunks, isLast);
    return hunkLine ? plainFile(parsed, hunks, hunkLine) : [];
  });
}

function gitFile(
  section: Section,
  parsed: StructuredPatch,
  hunks: Hunk[],
  isLast: boolean,
): PatchFile {
  const { text, line } = section;
  const bodyAt = text.search(/\n(?:---|\+\+\+|@@)\s|\nGIT binary patch/);
  const header = bodyAt < 0 ? text : text.slice(0, bodyAt);
  // Octal escapes make a name up to twelve times as long, and there are two names.
  if (header.split("\n", 1)[0]!.length > 25 * MAX_PATH_LENGTH) throw tooLongPath(line);
  const { path, oldPath } = gitPaths(header);
  const [, oldBlob, newBlob, mode] = /^index (\w+)\.\.(\w+)(?: (\d+))?/m.exec(header) ?? [];
  const binary = parsed.isBinary || text.startsWith("\nGIT binary patch", bodyAt) || undefined;
  const { oldMode = mode, newMode = mode, isCreate, isDelete, isCopy } = parsed;

  if (hunks.length === 0 && !binary) {
    const isWhole = newBlob
      ? EMPTY_BLOB.test(isCreate ? newBlob : isDelete ? oldBlob! : "")
      : oldPath || (oldMode && newMode);
    // Further up, a bare header is what `git diff -w` or `-D` leaves of a file.
    if (bodyAt >= 0 || (isLast && !isWhole)) {
      throw malformed(lastLine(section), "a file's header ends there, and its changes are missing");
    }
  }

  const moved = oldPath && (isCopy ? "copied" : "renamed");
  return {
    path: checkedPath(path ?? plainPath(parsed), line),
    oldPath: oldPath ? checkedPath(oldPath, line) : undefined,
    change: moved || (isCreate ? "added" : isDelete ? "deleted" : plainChange(parsed)),
    binary,
    oldMode,
    newMode,
    oldBlob,
    newBlob,
    hunks,
  };
}

function plainFile(parsed: StructuredPatch, hunks: Hunk[], line: number): PatchFile {
  return { path: checkedPath(plainPath(parsed), line), change: plainChange(parsed), hunks };
}

function plainPath({ oldFileName, newFileName }: StructuredPatch): string | undefined {
  return oldFileName && newFileName && commonPath(oldFileName, newFileName);
}

function plainChange(parsed: StructuredPatch): PatchFile["change"] {
  const isMissing = (name?: string, date = "", lines = 0): boolean =>
    name === NO_FILE || (EPOCH.test(date) && lines === 0);
  const [hunk] = parsed.hunks;
  if (isMissing(parsed.oldFileName, parsed.oldHeader, hunk?.oldLines)) return "added";
  return isMissing(parsed.newFileName, parsed.newHeader, hunk?.newLines) ? "deleted" : "modified";
}

function checkedPath(path: string | undefined, line: number): string {
  if (!path || path.includes("\0")) throw malformed(line, "no file is named for this change");
  if (path.length > MAX_PATH_LENGTH) throw tooLongPath(line);
  return path;
}

function tooLongPath(line: number): Problem {
  return malformed(line, `a path is longer than ${MAX_PATH_LENGTH} characters`);
}
