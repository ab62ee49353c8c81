import { isDistinctive } from "./line-likeness";
import type { Patch, PatchFile } from "./types";

/** How much of a new file's text must turn up in another for it to count as renamed. */
const MIN_SHARED = 0.5;

/** Each file of a diff's earlier version, with what it has become in the later one. */
export function pairFiles(before: Patch, after: Patch): Map<PatchFile, PatchFile> {
  const pairs = new Map<PatchFile, PatchFile>();
  const free = new Set(after.files);
  const unpaired = (): PatchFile[] => before.files.filter((file) => !pairs.has(file));
  const pair = (file: PatchFile, other: PatchFile | undefined): void => {
    if (other && free.delete(other)) pairs.set(file, other);
  };

  const path = (file: PatchFile): string => file.path;
  // The last covers a later version that starts from where the earlier one ended.
  for (const [keyBefore, keyAfter] of [
    [sourcePath, sourcePath],
    [path, path],
    [path, sourcePath],
  ] as const) {
    const byKey = new Map([...free].map((file) => [keyAfter(file), file]));
    for (const file of unpaired()) pair(file, byKey.get(keyBefore(file)));
  }

  // A file that the change itself adds has no old name, so only its text can show a rename.
  const isAdded = (file: PatchFile): boolean => file.change === "added";
  const owners = ownersOfLines([...free].filter(isAdded));
  for (const file of unpaired().filter(isAdded)) {
    const lines = addedLines(file);
    const [best, votes] = mostVoted(lines, owners);
    if (votes >= lines.length * MIN_SHARED) pair(file, best);
  }
  return pairs;
}

/** The name in the tree that the diff starts from. */
export function sourcePath(file: PatchFile): string {
  return file.change === "renamed" ? file.oldPath! : file.path;
}

/** The added lines that say enough to be recognised elsewhere, without their indentation. */
export function addedLines(file: PatchFile): string[] {
  return file.hunks
    .flatMap((hunk) => hunk.lines.filter((line) => line[0] === "+"))
    .map((line) => line.slice(1).trim())
    .filter(isDistinctive);
}

/** The file that adds each line; null for a line that several add. */
export function ownersOfLines(files: PatchFile[]): Map<string, PatchFile | null> {
  const owners = new Map<string, PatchFile | null>();
  for (const file of files) {
    for (const line of addedLines(file)) {
      owners.set(line, owners.has(line) && owners.get(line) !== file ? null : file);
    }
  }
  return owners;
}

export function mostVoted(
  lines: string[],
  owners: Map<string, PatchFile | null>,
): [file: PatchFile | undefined, votes: number] {
  const tally = new Map<PatchFile, number>();
  let best: [PatchFile | undefined, number] = [undefined, 0];
  for (const line of lines) {
    const owner = owners.get(line);
    if (!owner) continue;
    const votes = (tally.get(owner) ?? 0) + 1;
    tally.set(owner, votes);
    if (votes > best[1]) best = [owner, votes];
  }
  return best;
}
