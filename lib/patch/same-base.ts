import { composeRows } from "./compose";
import { sourcePath } from "./pair-files";
import { invertRows, rowsOf } from "./rows";
import { sameBlob } from "./squash";
import type { PatchFile } from "./types";

/**
 * Whether two versions of a file's diff start from the same text. Without git's ids, they are
 * taken to if they agree on every old line that both show.
 */
export function sharesBase(before: PatchFile, after: PatchFile): boolean {
  if (before.change === "added" || after.change === "added") return before.change === after.change;
  if (sourcePath(before) !== sourcePath(after)) return false;
  if (sameBlob(before.oldBlob, after.oldBlob) === false) return false;
  return composeRows(invertRows(rowsOf(before.hunks)), rowsOf(after.hunks)) !== null;
}

export function sameHunks(a: PatchFile, b: PatchFile): boolean {
  return JSON.stringify(a.hunks) === JSON.stringify(b.hunks);
}
