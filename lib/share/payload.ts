/** What a share link holds. docs/interchange.md describes the format. */
import { byteLength, formatBytes, LIMITS } from "@/lib/model/limits";
import { plural } from "@/lib/model/plural";
import { Problem } from "@/lib/model/problem";
import { parseJson } from "./parse-json";

/** A path on the sender's disk. It is shown and written back, and never opened. */
export type ShareableImage = string | [path: string, name: string];

type Byline = [author?: string | null, images?: ShareableImage[] | null];

export type ShareableAnnotation =
  | ["D", quote: string, ...Byline]
  | ["R", quote: string, newText: string, ...Byline]
  | ["I", context: string, newText: string, ...Byline]
  | ["C", quote: string, text: string, ...Byline, label?: 1]
  | ["G", text: string, ...Byline];

export interface SharePayload {
  /** The Markdown, or a git patch. */
  p: string;
  a: ShareableAnnotation[];
  /** Images for the whole plan. */
  g?: ShareableImage[] | null;
  /** Beside `a`: the kind of change that a note made in a version diff was on. */
  d?: unknown[] | null;
  /** Beside `a`: the tool that wrote the note. */
  s?: unknown[] | null;
  /** What the tuples cannot say: see extension.ts. */
  planroom?: unknown;
}

/** How many texts come between a tuple's letter and its author. */
const TEXT_SLOTS = new Map<unknown, number>(Object.entries({ D: 1, R: 2, I: 2, C: 2, G: 1 }));

const isText = (value: unknown): boolean => value == null || typeof value === "string";

function isImage(value: unknown): boolean {
  const [path, name] = Array.isArray(value) ? value : [value];
  return typeof path === "string" && isText(name);
}

const isImageList = (value: unknown): boolean =>
  value == null || (Array.isArray(value) && value.every(isImage));

function isTuple(value: unknown): boolean {
  if (!Array.isArray(value)) return false;
  const texts = TEXT_SLOTS.get(value[0]);
  if (!texts || typeof value[1] !== "string") return false;
  return value.slice(2, texts + 2).every(isText) && isImageList(value[texts + 2]);
}

function damaged(cause: string): Problem {
  return new Problem("invalid", `This share link is corrupt: ${cause}.`);
}

export function tooLarge(): Problem {
  const limit = formatBytes(LIMITS.payloadBytes);
  return new Problem("too-large", `This share link holds more than the limit of ${limit}.`);
}

function requireAtMost(list: unknown, limit: number, things: string): void {
  if (!Array.isArray(list) || list.length <= limit) return;
  const most = limit.toLocaleString("en");
  throw new Problem(
    "too-large",
    `This share link holds ${plural(list.length, things, things)}. The limit is ${most}.`,
  );
}

/** Checks the shape by hand, since the browser and the CLI read links without loading zod. */
export function toPayload(value: unknown): SharePayload {
  const payload = (typeof value === "object" && value ? value : {}) as Record<string, unknown>;
  if (payload.r === "html" || (payload.h && !payload.p)) {
    throw new Problem(
      "invalid",
      "This link shares an HTML page. Planroom reviews Markdown plans and diffs, so ask for the Markdown.",
    );
  }
  const { p, g, d, s } = payload;
  const a = (payload.a ??= []);
  if (typeof p !== "string") throw damaged('it holds no plan (the key "p")');
  if (!Array.isArray(a)) throw damaged('its annotations (the key "a") are not a list');
  requireAtMost(a, LIMITS.entriesPerReview, "annotations");
  const bad = a.findIndex((tuple) => !isTuple(tuple));
  if (bad >= 0) throw damaged(`annotation ${bad + 1} is not in a form that Planroom knows`);
  if (!isImageList(g)) throw damaged('its images (the key "g") are not a list of paths');
  requireAtMost(g, LIMITS.entriesPerReview, "images");
  for (const tuple of a) {
    requireAtMost(
      tuple[TEXT_SLOTS.get(tuple[0])! + 2],
      LIMITS.imagesPerEntry,
      "images on one annotation",
    );
  }
  if (![d, s].every((list) => list == null || Array.isArray(list))) {
    throw damaged('the keys "d" and "s" must be lists');
  }
  return payload as unknown as SharePayload;
}

/** Reads a payload file. */
export function parsePayload(json: string): SharePayload {
  if (byteLength(json) > LIMITS.payloadBytes) throw tooLarge();
  const value = parseJson(json.trim());
  if (value !== undefined) return toPayload(value);
  throw new Problem("invalid", "This payload file is cut short or corrupt: it is not valid JSON.");
}
