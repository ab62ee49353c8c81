import { composeRows } from "./compose";
import { pairFiles } from "./pair-files";
import { rediff } from "./rediff";
import { invertRows, rowsOf, toHunks } from "./rows";
import { sharesBase } from "./same-base";
import { sameBlob } from "./squash";
import type { Patch, PatchFile } from "./types";

export interface ComparedFile extends PatchFile {
  /**
   * `dropped`: the later version leaves the file alone, so this undoes the earlier change.
   * `rebased`: the versions start from different texts, so this is the later one's whole change.
   */
  remark?: "dropped" | "rebased";
}

/** What changed between two versions of a diff: from what one makes of each file, to the other's. */
export function comparePatches(before: Patch, after: Patch): ComparedFile[] {
  const pairs = pairFiles(before, after);
  const earlier = new Map([...pairs].map(([from, to]) => [to, from]));
  const changed = after.files.flatMap((file) => {
    const previous = earlier.get(file);
    return previous ? (compareFiles(previous, file) ?? []) : file;
  });
  const taken = new Set(changed.map(({ path }) => path));
  const dropped = before.files.filter((file) => !pairs.has(file)).map(undo);
  return [...changed, ...dropped.filter(({ path }) => !taken.has(path))];
}

function compareFiles(before: PatchFile, after: PatchFile): ComparedFile | undefined {
  const binary = before.binary ?? after.binary;
  const sameContent = binary
    ? (sameBlob(before.newBlob, after.newBlob) ?? before.binary === after.binary)
    : changedLines(before) === changedLines(after) && !sharesBase(before, after);
  const rows =
    binary || sameContent
      ? []
      : sharesBase(before, after) &&
        composeRows(invertRows(rowsOf(before.hunks)), rowsOf(after.hunks));
  if (!rows) return { ...after, remark: "rebased" };

  const renamed = before.path !== after.path;
  const file: ComparedFile = {
    path: after.path,
    oldPath: renamed ? before.path : undefined,
    change: renamed ? "renamed" : "modified",
    binary,
    oldMode: before.newMode ?? after.oldMode,
    newMode: after.newMode ?? before.oldMode,
    hunks: toHunks(rediff(rows)),
  };
  if ((before.change === "deleted") !== (after.change === "deleted")) {
    return { ...file, change: after.change === "deleted" ? "deleted" : "added" };
  }
  const differs = binary ? !sameContent : file.hunks.length > 0;
  return differs || renamed || file.oldMode !== file.newMode ? file : undefined;
}

function changedLines({ hunks }: PatchFile): string {
  return hunks.flatMap(({ lines }) => lines.filter((line) => line[0] !== " ")).join("\n");
}

function undo(file: PatchFile): ComparedFile {
  const opposite = {
    added: "deleted",
    copied: "deleted",
    deleted: "added",
    modified: "modified",
    renamed: "renamed",
  } as const;
  const renamed = file.change === "renamed";
  return {
    path: renamed ? file.oldPath! : file.path,
    oldPath: renamed ? file.path : undefined,
    change: opposite[file.change],
    binary: file.binary,
    oldMode: file.newMode,
    newMode: file.oldMode,
    hunks: toHunks(rediff(invertRows(rowsOf(file.hunks)))),
    remark: "dropped",
  };
}
