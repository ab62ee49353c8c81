/** What an agent cannot take in a message goes in files that it can read. */
import { mkdtempSync } from "node:fs";
import { writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { messageOf } from "@/lib/model/problem";
import type { Connection } from "./connection";
import { tell } from "./output";

let folder: string | undefined;

/** Saves into a new folder that only this user can read, and returns the path. */
export async function saveLocally(name: string, data: string | Uint8Array): Promise<string> {
  folder ??= mkdtempSync(join(tmpdir(), "planroom-"));
  const path = join(folder, name);
  await writeFile(path, data);
  return path;
}

const IMAGE_ADDRESS =
  /(?<=^- Image ".*": )\S*?(\/api\/v1\/reviews\/[\w-]+\/attachments\/[\w-]+)$/gm;
const DOWNLOAD_TIMEOUT_MS = 60_000;

/** The feedback with a local path in place of each image's address. */
export async function withLocalImages(connection: Connection, feedback: string): Promise<string> {
  const local = new Map<string, string>();
  for (const [address, path = ""] of feedback.matchAll(IMAGE_ADDRESS)) {
    if (local.has(address)) continue;
    // A missing image is no reason to withhold the decision.
    const saved = await download(connection, path).catch((error: unknown) => {
      tell(`Could not download ${address}: ${messageOf(error)}`);
      return address;
    });
    local.set(address, saved);
  }
  return feedback.replace(IMAGE_ADDRESS, (address) => local.get(address)!);
}

async function download({ url, token }: Connection, path: string): Promise<string> {
  const response = await fetch(url + path, {
    headers: { authorization: `Bearer ${token}` },
    signal: AbortSignal.timeout(DOWNLOAD_TIMEOUT_MS),
  });
  const extension = /^image\/(\w+)/.exec(response.headers.get("content-type") ?? "")?.[1];
  if (!response.ok || !extension) throw new Error(`the server answered ${response.status}.`);
  const name = `${path.split("/").at(-1)}.${extension}`;
  return saveLocally(name, new Uint8Array(await response.arrayBuffer()));
}
