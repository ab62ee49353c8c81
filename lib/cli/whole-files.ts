import { applyPatch } from "diff";
import { LIMITS } from "@/lib/model/limits";
import { parsePatch } from "@/lib/patch/parse";
import type { WholeFile } from "@/lib/reviews/code/diff-file";
import { git } from "./git-diff";

/** Room for git's line above each file. */
const OVERHEAD = 100;

/**
 * The changed files as they read after the patch, as many as the limits allow. Each is made from
 * git's copy of its old text, which is there for any range and cannot change meanwhile.
 */
export function readWholeFiles(patch: string): WholeFile[] {
  const candidates = parsePatch(patch).files.filter(
    ({ change, oldBlob, hunks }) =>
      change !== "added" && change !== "deleted" && oldBlob && hunks[0],
  );
  const request = (files: typeof candidates): { input: string } => ({
    input: files.map(({ oldBlob }) => `${oldBlob}\n`).join(""),
  });

  const sizes = git(["cat-file", "--batch-check"], request(candidates)).toString().split("\n");
  let room: number = LIMITS.diffBytes;
  const files = candidates.filter(({ hunks }, index) => {
    const [, type, size] = sizes[index]!.split(" ");
    // The most that the file can have grown to.
    const bytes = Number(size) + Buffer.byteLength(JSON.stringify(hunks)) + OVERHEAD;
    if (type !== "blob" || bytes > Math.min(room, LIMITS.wholeFileBytes)) return false;
    room -= bytes;
    return true;
  });

  const blobs = git(["cat-file", "--batch=%(objectsize)"], request(files));
  let offset = 0;
  return files.flatMap(({ path, hunks }) => {
    const start = blobs.indexOf("\n", offset) + 1;
    const end = start + Number(blobs.toString("utf8", offset, start));
    offset = end + 1;
    const names = { oldFileName: path, newFileName: path, oldHeader: "", newHeader: "" };
    const before = blobs.toString("utf8", start, end);
    const content = applyPatch(before, { ...names, hunks }, { autoConvertLineEndings: false });
    // Text that is not UTF-8 is no longer the size that was counted.
    const isText = content !== false && !content.includes("\0") && !content.includes("\uFFFD");
    return isText ? { path, content } : [];
  });
}
