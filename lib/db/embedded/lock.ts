import { closeSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { tryLock } from "fs-native-extensions";
import { messageOf, Problem } from "@/lib/model/problem";

/**
 * Two processes in one data folder would silently lose rows. The kernel holds this lock, so a crash
 * releases it. Returns the function that unlocks.
 */
export function lockFolder(folder: string): () => void {
  const file = openLockFile(folder);
  if (tryLock(file)) return () => closeSync(file);
  closeSync(file);
  throw new Problem(
    "conflict",
    `Another Planroom is using the data folder ${folder}. ` +
      "Stop it first, or set PLANROOM_DATA_DIR to another folder.",
  );
}

export function isLocked(folder: string): boolean {
  const file = openLockFile(folder);
  const free = tryLock(file);
  closeSync(file);
  return !free;
}

function openLockFile(folder: string): number {
  try {
    mkdirSync(folder, { recursive: true, mode: 0o700 });
    return openSync(join(folder, "lock"), "a", 0o600);
  } catch (error) {
    throw new Problem("invalid", `PLANROOM_DATA_DIR cannot be written to: ${messageOf(error)}`);
  }
}
