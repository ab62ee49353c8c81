import { z } from "zod";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem } from "@/lib/model/problem";
import { fieldsOf, parseJson } from "@/lib/runtime/json-body";
import { offload } from "@/lib/runtime/offload";
import { share, SharedText } from "@/lib/runtime/shared-text";
import type { Route } from "./route";

const QUICK_TO_PARSE = 1_000_000;

/** A request's query, JSON body and path parameters as one object, not yet validated. */
export async function gatherInput(
  route: Route,
  request: Request,
  url: URL,
  params: Record<string, string>,
): Promise<object> {
  // Someone who has not signed in has nothing long to say.
  const limit = route.open ? LIMITS.commentBytes : LIMITS.requestBytes;
  const body = route.consumes ? {} : await readJson(request, limit);
  if (typeof body !== "object" || Array.isArray(body))
    throw new Problem("invalid", "The body must be a JSON object.");
  return { ...Object.fromEntries(url.searchParams), ...body, ...params };
}

export async function readBody(request: Request, limit: number): Promise<Buffer> {
  return Buffer.concat(await readChunks(request, limit));
}

/** Stops reading at the limit, whatever length the request declared. */
async function readChunks(request: Request, limit: number): Promise<Uint8Array[]> {
  const tooLarge = (): Problem =>
    new Problem("too-large", `The request is larger than the limit of ${formatBytes(limit)}.`);
  if (Number(request.headers.get("content-length")) > limit) throw tooLarge();
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of request.body?.values({ preventCancel: true }) ?? []) {
    size += chunk.length;
    if (size > limit) throw tooLarge();
    chunks.push(chunk);
  }
  return chunks;
}

/** A long body's `content` or `shareUrl` comes as a `SharedText`. */
export async function readJson(request: Request, limit: number): Promise<unknown> {
  const bytes = await share(await readChunks(request, limit));
  if (bytes.length <= QUICK_TO_PARSE) return parseJson(bytes);
  const { texts, rest } = await offload("liftTexts", bytes);
  const body = parseJson(rest);
  for (const [name, text] of Object.entries(texts)) fieldsOf(body)[name] = SharedText.from(text);
  return body;
}

/** Refuses with a message that names each faulty field. */
export function validate<Schema extends z.ZodType>(
  schema: Schema,
  input: unknown,
): z.output<Schema> {
  const result = schema.safeParse(input, {
    error: (issue) => (issue.input === undefined ? "is required" : undefined),
  });
  if (result.success) return result.data;
  const issues = explain(result.error.issues).slice(0, 3);
  const tooLarge = issues.some(({ message }) => message.includes("than the limit"));
  throw new Problem(tooLarge ? "too-large" : "invalid", issues.map(sentence).join(" "));
}

/** A union's own message says nothing, so speak for the alternative that came closest. */
function explain(issues: z.core.$ZodIssue[], within: PropertyKey[] = []): z.core.$ZodIssue[] {
  return issues.flatMap((issue) => {
    const path = [...within, ...issue.path];
    if (issue.code !== "invalid_union" || issue.errors.length === 0) return { ...issue, path };
    const closest = issue.errors.reduce((best, next) => (next.length < best.length ? next : best));
    return explain(closest, path);
  });
}

/** Our own messages continue the field's name; zod's are sentences. */
function sentence({ path, message }: z.core.$ZodIssue): string {
  const field = path.length > 0 ? `"${z.core.toDotPath(path)}"` : "";
  const text = /^[a-z]/.test(message)
    ? `${field || "The request"} ${message}`
    : `${field && `${field}: `}${message}`;
  return text.endsWith(".") ? text : `${text}.`;
}
