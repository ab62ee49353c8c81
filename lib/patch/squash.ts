import { composeAll } from "./compose";
import { rediff } from "./rediff";
import { rowsOf, toHunks } from "./rows";
import type { PatchFile } from "./types";

/**
 * The net change of a series of commits, oldest first, so that a path and a line number mean one
 * thing. Where a file's changes do not follow from one another, it gives the one at fault.
 */
export function squash(commits: PatchFile[][]): PatchFile[] | { conflict: PatchFile } {
  const files = new Map<string, PatchFile>();
  for (const history of historiesOf(commits)) {
    const last = history.at(-1)!;
    const net = history.length === 1 ? last : netChange(history);
    if (net === "none") continue;
    if (net === "conflict" || files.has(net.path)) return { conflict: last };
    files.set(net.path, net);
  }
  return [...files.values()];
}

/** Each file's changes in order, followed through renames. */
function historiesOf(commits: PatchFile[][]): PatchFile[][] {
  const histories: PatchFile[][] = [];
  const byPath = new Map<string, PatchFile[]>();
  for (const files of commits) {
    // A commit's renames all read the names as they were before it.
    const moved = new Map<PatchFile, PatchFile[] | undefined>();
    for (const file of files.filter(({ change }) => change === "renamed")) {
      moved.set(file, byPath.get(file.oldPath!));
      byPath.delete(file.oldPath!);
    }
    for (const file of files) {
      const history = (file.oldPath ? moved.get(file) : byPath.get(file.path)) ?? [];
      if (history.push(file) === 1) histories.push(history);
      byPath.set(file.path, history);
    }
  }
  return histories;
}

function netChange(history: PatchFile[]): PatchFile | "none" | "conflict" {
  const first = history[0]!;
  const last = history.at(-1)!;
  if (!history.slice(1).every((file, index) => follows(history[index]!, file))) return "conflict";
  const binary = history.some((file) => file.binary) || undefined;
  const rows = binary ? [] : composeAll(history.map((file) => rowsOf(file.hunks)));
  if (!rows) return "conflict";

  const net: PatchFile = {
    path: last.path,
    change: "modified",
    binary,
    oldMode: history.find((file) => file.oldMode)?.oldMode,
    newMode: history.findLast((file) => file.newMode)?.newMode,
    oldBlob: history.find((file) => file.oldBlob)?.oldBlob,
    newBlob: history.findLast((file) => file.newBlob)?.newBlob,
    hunks: toHunks(rediff(rows)),
  };
  const source = first.oldPath ?? first.path;
  const isNew = first.change === "added" || first.change === "copied";
  if (last.change === "deleted") {
    return isNew ? "none" : { ...net, path: source, change: "deleted", newMode: undefined };
  }
  if (first.change === "added") return { ...net, change: "added", oldMode: undefined };
  if (source !== last.path)
    return { ...net, oldPath: source, change: isNew ? "copied" : "renamed" };
  return binary || net.hunks.length > 0 || net.oldMode !== net.newMode ? net : "none";
}

function follows(before: PatchFile, after: PatchFile): boolean {
  if ((before.change === "deleted") !== (after.change === "added")) return false;
  return sameBlob(before.newBlob, after.oldBlob) ?? true;
}

/** Undefined where a diff does not say. Git abbreviates ids to different lengths. */
export function sameBlob(a: string | undefined, b: string | undefined): boolean | undefined {
  return a && b ? a.startsWith(b) || b.startsWith(a) : undefined;
}
