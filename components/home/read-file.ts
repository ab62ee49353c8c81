import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";

/** A file's text exactly, with its BOM and line ends. */
export async function readTextFile(file: File): Promise<string> {
  if (file.size > LIMITS.payloadBytes) {
    const limits = `A plan may have ${formatBytes(LIMITS.planBytes)} and a diff ${formatBytes(LIMITS.diffBytes)}`;
    throw new Problem("too-large", `${file.name} has ${formatBytes(file.size)}. ${limits}.`);
  }
  const bytes = await file.arrayBuffer();
  let text: string;
  try {
    text = new TextDecoder("utf-8", { fatal: true, ignoreBOM: true }).decode(bytes);
  } catch {
    throw new Problem("invalid", `${file.name} is not UTF-8 text. Save it as UTF-8 and try again.`);
  }
  if (!text.trim()) throw new Problem("invalid", `${file.name} is empty.`);
  return text;
}
