/** Finds a share link in text as people paste it, after chat and mail programs have been at it. */

/** `<base>/p/<id>#key=<key>&paste=<address>`: the payload is at a paste service. */
export interface ShortLink {
  id: string;
  key?: string;
  /** The paste service that the link's author chose, in base64url. */
  paste?: string;
}

export type FoundLink =
  | { kind: "file"; json: string }
  | ({ kind: "short" } & ShortLink)
  /** Each candidate starts where the data might, and may run on into the words after the link. */
  | { kind: "hash"; candidates: string[] }
  | { kind: "bare"; data: string }
  | { kind: "room" };

/** More than the link's own address and its label need: the rest would be work for nothing. */
const MAX_CANDIDATES = 4;
/** The data of the smallest payload is longer than this, and words seldom are. */
const DATA = /[\w-]{20}/;
/** No chat or mail program has handled a longer link, and undoing their work takes memory. */
const MAX_DISGUISED = 2 ** 21;
const FILE = /^\s*\{/;
/** A message that passes a link on is shorter than this. */
const MAX_WORDS_AROUND = 40;

const SHORT_WITH_FRAGMENT = /\/p\/([A-Za-z0-9\n]{6,18})\/?\n?#([\w=&\n-]*)/;
const SHORT_ALONE = /\/p\/([A-Za-z0-9]{6,16})(?![\w-])/;

/** Undoes percent-encoding (twice, for redirectors), escapes, and the quoting of wrapped lines. */
function undisguise(pasted: string): string {
  return pasted
    .replace(/%(?:25)?([0-7][\da-f])/gi, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)))
    .replace(/[\\\p{Cf}]|(?<=&)amp;/gu, "")
    .replace(/\s[\s>]*/g, (gap) => (/[\r\n]/.test(gap) ? "\n" : " "));
}

function dataFrom(text: string): string {
  return /^[\w\s-]*/.exec(text)![0].replace(/\s/g, "");
}

/** An address is printable ASCII, so lines that decode to anything else are the text after it. */
function unwrapAddress(wrapped: string): string {
  const lines = wrapped.slice(0, 1024).split("\n");
  const isAddress = (encoded: string): boolean => {
    const whole = encoded.slice(0, encoded.length % 4 === 1 ? -1 : undefined);
    return /^[!-~]+$/.test(atob(whole.replaceAll("-", "+").replaceAll("_", "/")));
  };
  while (lines.length > 1 && !isAddress(lines.join(""))) lines.pop();
  return lines.join("");
}

function findShortLink(text: string): ShortLink | undefined {
  const [, id, fragment = ""] = SHORT_WITH_FRAGMENT.exec(text) ?? SHORT_ALONE.exec(text) ?? [];
  if (!id) return undefined;
  const field = (name: string): string | undefined =>
    new RegExp(`(?:^|&)\n?${[...name, "="].join("\n?")}([\\w\n-]*)`).exec(fragment)?.[1];
  const paste = field("paste");
  return {
    id: id.replaceAll("\n", ""),
    key: field("key")?.replaceAll("\n", "").slice(0, 43),
    paste: paste && unwrapAddress(paste),
  };
}

/** Chat messages put data in a code block. */
function unfence(message: string): string {
  const text = message.trim();
  return text.endsWith("```") && text.startsWith("```")
    ? text.slice(3, -3).replace(/^\w{0,10}\r?\n/, "")
    : message;
}

export function findLink(message: string): FoundLink | undefined {
  const pasted = unfence(message);
  if (FILE.test(pasted)) return { kind: "file", json: pasted };
  if (pasted.length > MAX_DISGUISED) {
    const data = /[\w-]+/.exec(pasted.slice(pasted.indexOf("#") + 1))?.[0] ?? "";
    return looksRandom(data) ? { kind: "hash", candidates: [data] } : undefined;
  }
  const text = undisguise(pasted);

  const candidates: string[] = [];
  for (const [, run = ""] of text.matchAll(/#\n?([\w-][\w\s-]*)/g)) {
    if (DATA.test(run.replaceAll("\n", "").slice(0, 20))) candidates.push(dataFrom(run));
  }
  candidates.sort((a, b) => b.length - a.length).splice(MAX_CANDIDATES);

  const short = findShortLink(text);
  if (short && (short.key || candidates.length === 0)) return { kind: "short", ...short };
  if (/room\.plannotator\.ai\/c\/|[?&]share=/.test(text) && !/\/#[\w-]{20}/.test(text)) {
    return { kind: "room" };
  }
  if (candidates.length > 0) return { kind: "hash", candidates };

  // A link that was cut within its first characters.
  const stump = /\/#([\w-]*)/.exec(text);
  if (stump) return { kind: "hash", candidates: [stump[1]!] };
  const start = text.search(DATA);
  const data = start < 0 ? "" : dataFrom(text.slice(start));
  return looksRandom(data) ? { kind: "bare", data } : undefined;
}

/** Unlike words and the names of headings, data mixes both cases with digits from the start. */
function looksRandom(data: string): boolean {
  const opening = data.slice(0, 80);
  return [/[a-z]/, /[A-Z]/, /\d/].every((pattern) => pattern.test(opening));
}

/** Tells a pasted link or payload file from a plan, which may well mention a link. */
export function looksLikeLink(message: string): boolean {
  const pasted = unfence(message);
  if (FILE.test(pasted)) return /"p"\s*:\s*"/.test(pasted);
  if (/^\uFEFF?(#{1,6} |diff |--- |```)/m.test(pasted)) return false;
  const words = pasted.split(/\s+/, 1_000).filter((word) => /^\p{L}{1,19}\p{P}?$/u.test(word));
  if (words.length > MAX_WORDS_AROUND) return false;

  const link = findLink(pasted);
  if (link?.kind === "hash" && looksRandom(link.candidates[0]!)) return true;
  if (link?.kind === "short" && link.key) return true;
  // The other kinds are easily mistaken, so they must stand alone.
  return link !== undefined && words.length === 0;
}
