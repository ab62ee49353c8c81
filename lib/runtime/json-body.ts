/** Reads a request's JSON. A worker takes the text out of a long one first. */
import { Problem } from "@/lib/model/problem";
import { SharedText } from "./shared-text";

/** The fields that hold a plan, a diff or a link. */
const TEXT_FIELDS = ["content", "shareUrl"];

type Fields = Record<string, unknown>;

export function parseJson(bytes: Uint8Array): unknown {
  if (bytes.length === 0) return {};
  try {
    return JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(bytes), nullAsAbsent) ?? {};
  } catch (error) {
    throw new Problem("invalid", `The body is not JSON in UTF-8: ${(error as Error).message}`);
  }
}

/** Most languages write an optional field that has no value as null. */
function nullAsAbsent(_key: string, value: unknown): unknown {
  return value ?? undefined;
}

/** A route's fields are the body itself, and a tool's are inside its MCP message. */
export function fieldsOf(body: unknown): Fields {
  return (body as { params?: { arguments?: Fields } }).params?.arguments ?? (body as Fields);
}

/** A worker's task: the texts of a body, and the rest of it. */
export function liftTexts(bytes: Uint8Array): {
  texts: Record<string, SharedText>;
  rest: Uint8Array;
} {
  const body = parseJson(bytes);
  const fields = fieldsOf(body);
  const texts: Record<string, SharedText> = {};
  for (const name of TEXT_FIELDS) {
    const text = fields[name];
    if (typeof text !== "string") continue;
    texts[name] = SharedText.from(text);
    delete fields[name];
  }
  return { texts, rest: Buffer.from(JSON.stringify(body)) };
}
