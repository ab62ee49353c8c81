import { mkdir, rename, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { dirname, join } from "node:path";
import { readJsonFile } from "./json-file";

export interface Credentials {
  /** The server of the latest login. */
  url?: string;
  /** By server, so that a token is never sent to another one. */
  tokens: Record<string, string>;
}

export function configPath(...parts: string[]): string {
  return join(process.env.XDG_CONFIG_HOME || join(homedir(), ".config"), "planroom", ...parts);
}

/** Written whole or not at all, and readable by its user alone. */
export async function writePrivateFile(path: string, text: string): Promise<void> {
  await mkdir(dirname(path), { recursive: true, mode: 0o700 });
  const draft = `${path}.${process.pid}`;
  await writeFile(draft, text, { mode: 0o600 });
  await rename(draft, path);
}

export async function readCredentials(): Promise<Credentials> {
  const { value } = await readJsonFile<Credentials>(configPath("credentials.json"));
  return { tokens: {}, ...value };
}

export function saveCredentials(credentials: Credentials): Promise<void> {
  return writePrivateFile(configPath("credentials.json"), JSON.stringify(credentials, null, 2));
}
