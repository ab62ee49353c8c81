import { randomBytes } from "node:crypto";
import { db } from "./client";

export const EPOCH_KEY = "epoch";

async function generatedOnce(key: string, bytes: number): Promise<string> {
  const stored = await db().Setting.first({ key });
  if (stored) return stored.value;
  // Of processes that start together, the first to insert decides.
  const value = randomBytes(bytes).toString("base64url");
  await db().Setting.createAndCount([{ key, value }], { onConflict: "skip" });
  return (await db().Setting.firstOrThrow({ key })).value;
}

const remembered = new WeakMap<object, Map<string, string>>();

async function constant(key: string, bytes: number): Promise<string> {
  const values = remembered.get(db()) ?? new Map<string, string>();
  remembered.set(db(), values);
  const value = values.get(key) ?? (await generatedOnce(key, bytes));
  values.set(key, value);
  return value;
}

/** A random value, generated at first use and shared by every process. */
export function secret(name: string): Promise<string> {
  return constant(`secret.${name}`, 32);
}

/** Changes with each restore, which tells a browser that its offline copy may be ahead. */
export function databaseEpoch(): Promise<string> {
  return constant(EPOCH_KEY, 9);
}
