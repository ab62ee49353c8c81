/** GFM's autolinks: addresses that are links without any marks around them. */
import type { MarkdownIt, StateInline } from "markdown-it";
import type { PlacedToken } from "./positions";

/** Whatever may begin something other than text. An underscore inside a word never does. */
const SPECIAL = /[\n!&*<@[\\\]`~]|(?<![a-z\d])(?:_|www\.|(?:https?|ftp):\/\/)|_(?![a-z\d])/gi;

/** A path stops at full-width punctuation, since Chinese and Japanese put no space after a link. */
const WEB_ADDRESS =
  /(?:www\.|(?:https?|ftp):\/\/)([a-z\d][\w.-]{0,252})(?::\d+)?(?:[/?#][^\s<`\u3000-\u303f\uff01-\uff20]*)?/iy;
const MAIL_DOMAIN = /@[\w-]{1,63}(?:\.[\w-]{1,63}){1,8}/y;
const MAILBOX_CHARACTER = /[\w.+-]/;
const OPENERS: Record<string, string> = { ")": "(", "]": "[" };

export function bareLinks(md: MarkdownIt): void {
  md.inline.ruler.at("text", plainText);
  md.inline.ruler.at("linkify", (state, silent) => {
    if (silent || state.linkLevel > 0) return false;
    return state.src[state.pos] === "@" ? mailLink(state) : webLink(state);
  });
}

export function isPlainText(text: string): boolean {
  SPECIAL.lastIndex = 0;
  return !SPECIAL.test(text);
}

function plainText(state: StateInline, silent: boolean): boolean {
  SPECIAL.lastIndex = state.pos;
  const end = Math.min(SPECIAL.exec(state.src)?.index ?? Infinity, state.posMax);
  if (end === state.pos) return false;
  if (!silent) state.pending += state.src.slice(state.pos, end);
  state.pos = end;
  return true;
}

function webLink(state: StateInline): boolean {
  WEB_ADDRESS.lastIndex = state.pos;
  const match = WEB_ADDRESS.exec(state.src);
  if (!match) return false;
  const domain = withoutTrailers(match[1]!).split(".");
  if (domain.slice(-2).some((part) => part.includes("_"))) return false;
  const address = withoutTrailers(match[0].slice(0, state.posMax - state.pos));
  return pushLink(state, state.pos, address, /^www/i.test(address) ? "http://" : "");
}

function mailLink(state: StateInline): boolean {
  MAIL_DOMAIN.lastIndex = state.pos;
  const domain = MAIL_DOMAIN.exec(state.src)?.[0];
  // `react@19.3.1` is a package, not a mailbox.
  if (!domain || !/[a-z]$/i.test(domain)) return false;
  const earliest = state.pos - Math.min(state.pending.length, 64);
  let start = state.pos;
  while (start > earliest && MAILBOX_CHARACTER.test(state.src[start - 1]!)) start--;
  if (start === state.pos) return false;
  state.pending = state.pending.slice(0, start - state.pos);
  return pushLink(state, start, state.src.slice(start, state.pos) + domain, "mailto:");
}

/** Drops what belongs to the sentence: its punctuation, an entity, a bracket opened earlier. */
function withoutTrailers(address: string): string {
  const unopened: Record<string, number> = {};
  let end = address.length;
  for (;;) {
    const last = address[end - 1]!;
    const opener = OPENERS[last];
    if (opener) {
      unopened[last] ??= address.split(last).length - address.split(opener).length;
      if (unopened[last]-- <= 0) break;
      end--;
    } else if (last === ";") {
      end -= /&[a-z\d]+;$/i.exec(address.slice(Math.max(0, end - 34), end))?.[0].length ?? 1;
    } else if ("?!.,:*_~'\"".includes(last)) end--;
    else break;
  }
  return address.slice(0, end);
}

function pushLink(state: StateInline, start: number, address: string, scheme: string): true {
  const token = state.push("bare_link", "a", 0) as PlacedToken;
  token.start = start;
  token.content = address;
  token.attrs = [["href", state.md.normalizeLink(scheme + address)]];
  state.pos = start + address.length;
  return true;
}
