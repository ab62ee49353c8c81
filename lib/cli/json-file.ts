import { existsSync } from "node:fs";
import { messageOf, Problem } from "@/lib/model/problem";
import { readText } from "./read-text";

/** The object in a settings file, and the indentation to write it back with. */
export async function readJsonFile<T extends object>(
  path: string,
): Promise<{ value: Partial<T>; indent: string }> {
  const text = existsSync(path) ? (await readText(path)).trim() : "";
  try {
    const value: unknown = JSON.parse(text || "{}");
    if (value?.constructor !== Object) throw new Error("it holds no object");
    return { value, indent: /^[ \t]+/m.exec(text)?.[0] ?? "  " };
  } catch (error) {
    const cause = messageOf(error).replace(/\s+/g, " ");
    throw new Problem("invalid", `${path} is not valid JSON (${cause}). Repair it and try again.`);
  }
}
