import { createReadStream, createWriteStream, existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { dirname } from "node:path";
import { pipeline as connect } from "node:stream";
import { pipeline } from "node:stream/promises";
import { createGunzip, createGzip } from "node:zlib";
import { type Batch, FORMAT, type Header, type Trailer } from "@/lib/db/backup/format";
import { load } from "@/lib/db/backup/load";
import { connectPostgres } from "@/lib/db/open";
import { messageOf, Problem } from "@/lib/model/problem";
import { config } from "@/lib/runtime/config";
import { backupLines } from "./operations";

/** The file appears only once it is whole, so a failure never spoils an earlier backup. */
export async function backUp(file: string): Promise<void> {
  // The quickest level: most of a large backup is images, which gain little from more.
  const gzip = createGzip({ level: 1 });
  if (file === "-") return pipeline(backupLines, gzip, process.stdout);
  mustExist(dirname(file));
  const draft = `${file}.${process.pid}.partial`;
  try {
    await pipeline(backupLines, gzip, createWriteStream(draft, { mode: 0o600, flush: true }));
    await rename(draft, file);
  } finally {
    await rm(draft, { force: true });
  }
}

export async function restore(
  file: string,
  options: { force?: boolean },
): Promise<{ rows: number; createdAt: string }> {
  if (file !== "-") mustExist(file);
  const records = readRecords(file);
  const header = (await records.next()).value as Header | undefined;
  if (header?.format !== FORMAT) throw new Problem("invalid", `${file} is not a Planroom backup.`);
  const { pool, close } = await connectPostgres(config());
  try {
    const rows = await load(pool, header, records as AsyncIterable<Batch | Trailer>, options);
    return { rows, createdAt: header.createdAt };
  } finally {
    await close();
  }
}

function mustExist(path: string): void {
  if (!existsSync(path)) throw new Problem("not-found", `${path} does not exist. Check the path.`);
}

/** Reads only as fast as the caller loads. `readline` would run a thousand large lines ahead. */
async function* readRecords(file: string): AsyncGenerator<unknown> {
  const source = file === "-" ? process.stdin : createReadStream(file);
  // A failure of either stream is thrown by the loop.
  const text = connect(source, createGunzip(), () => {}).setEncoding("utf8");
  let partial = "";
  try {
    for await (const chunk of text) {
      const lines = (chunk as string).split("\n");
      lines[0] = partial + lines[0];
      partial = lines.pop()!;
      for (const line of lines) yield JSON.parse(line);
    }
  } catch (error) {
    throw new Problem(
      "invalid",
      `${file} is damaged or not a Planroom backup (${messageOf(error)}). Nothing was restored.`,
    );
  }
}
