import { createReadStream } from "node:fs";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";

const CAUSES: Record<string, string> = {
  ENOENT: "does not exist. Check the path.",
  EISDIR: "is a folder. Name a file.",
  EACCES: "may not be read. Check its permissions.",
  ERR_ENCODING_INVALID_ENCODED_DATA: "is not UTF-8 text. Save it as UTF-8.",
};

/** A file's text exactly as it is, or standard input's for `-`. */
export async function readText(path: string, limit: number = LIMITS.diffBytes): Promise<string> {
  const name = path === "-" ? "Standard input" : path;
  const chunks: Buffer[] = [];
  let size = 0;
  try {
    for await (const chunk of path === "-" ? process.stdin : createReadStream(path)) {
      size += (chunk as Buffer).length;
      if (size > limit) {
        throw new Problem(
          "too-large",
          `${name} is larger than the limit of ${formatBytes(limit)}.`,
        );
      }
      chunks.push(chunk as Buffer);
    }
    return new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(Buffer.concat(chunks));
  } catch (error) {
    const cause = CAUSES[(error as NodeJS.ErrnoException).code ?? ""];
    throw cause ? new Problem("invalid", `${name} ${cause}`) : error;
  }
}
