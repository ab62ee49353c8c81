/** HTML in Markdown. Safe tags become elements, rebuilt from an allow-list; all else is text. */
import type { Attributes, Branch, Run } from "../tree";
import { SAFE_TAGS, VOID_TAGS } from "./html-rules";
import { anchorId, imageAttributes, imageContent, linkAttributes } from "./links";
import type { MappedText } from "./mapped-text";
import { normalizeLink, unescapeAll } from "./tokenizer";
import type { TreeBuilder } from "./tree-builder";

const ATTRIBUTE = /\s+([a-z_:][\w:.-]*)(?:\s*=\s*(?:"([^"]*)"|'([^']*)'|([^\s"'=<>`]+)))?/dgi;
const TAG = new RegExp(`<(/?)([a-z][a-z\\d-]*)((?:${ATTRIBUTE.source}){0,32})\\s*/?>`, "iy");
const ENTITY = /&#?\w{1,32};/g;

const KEPT_ATTRIBUTES: Record<string, RegExp> = {
  align: /^(left|center|right|justify)$/i,
  colspan: /^\d{1,2}$/,
  rowspan: /^\d{1,3}$/,
  start: /^\d{1,9}$/,
  dir: /^(ltr|rtl|auto)$/i,
  lang: /^[a-z\d-]{2,20}$/i,
  open: /^/,
  title: /^/,
};

interface Tag {
  name: string;
  closing: boolean;
  end: number;
  /** Where each attribute's value is in the text. */
  values: Map<string, [from: number, to: number]>;
}

function readSafeTag(text: string, at: number): Tag | undefined {
  TAG.lastIndex = at;
  const [written, slash, name = "", attributes = ""] = TAG.exec(text) ?? [];
  if (!written || !SAFE_TAGS.has(name.toLowerCase())) return undefined;
  const base = at + 1 + slash!.length + name.length;
  const values: Tag["values"] = new Map();
  for (const { 1: key, indices } of attributes.matchAll(ATTRIBUTE)) {
    // Dropping a handler in silence would hide it from the reviewer.
    if (/^on/i.test(key!)) return undefined;
    const [from, to] = indices![2] ?? indices![3] ?? indices![4] ?? [0, 0];
    values.set(key!.toLowerCase(), [base + from, base + to]);
  }
  return { name: name.toLowerCase(), closing: slash === "/", end: at + written.length, values };
}

function decoded(content: MappedText, from: number, to: number): Run[] {
  return content.decode(from, to, ENTITY, unescapeAll);
}

function valueOf(content: MappedText, tag: Tag, name: string): string | undefined {
  const range = tag.values.get(name);
  return range && content.text.slice(...range).replace(ENTITY, unescapeAll);
}

function safeAttributes(content: MappedText, tag: Tag): Attributes {
  const attributes: Attributes = {};
  for (const [name, allowed] of tag.values.size ? Object.entries(KEPT_ATTRIBUTES) : []) {
    const value = valueOf(content, tag, name);
    if (value !== undefined && allowed.test(value)) attributes[name] = value;
  }
  const id = valueOf(content, tag, "id") ?? valueOf(content, tag, "name");
  if (id) attributes.id = anchorId(id);
  const href = tag.name === "a" ? valueOf(content, tag, "href") : undefined;
  return href === undefined
    ? attributes
    : { ...attributes, ...linkAttributes(normalizeLink(href)) };
}

function voidElement(content: MappedText, tag: Tag, at: number): Branch | undefined {
  const range = content.range(at, tag.end);
  if (tag.name === "br") return { tag: "br", children: [{ text: "\n", ...range }], ...range };
  if (tag.name !== "img") return { tag: tag.name, children: [], ...range };
  const source = valueOf(content, tag, "src");
  if (!source) return undefined;
  const url = normalizeLink(source);
  const description = decoded(content, ...(tag.values.get("alt") ?? [at, at]));
  return {
    tag: "span",
    children: [imageContent(url, range.start), ...description],
    ...range,
    attributes: imageAttributes(url, valueOf(content, tag, "title")),
    inner: description[0] && { start: description[0].start, end: description.at(-1)!.end },
  };
}

function addTag(builder: TreeBuilder, content: MappedText, tag: Tag, at: number): boolean {
  const written = content.slice(at, tag.end);
  if (tag.closing) return builder.closeHtml(tag.name, written);
  if (VOID_TAGS.has(tag.name)) {
    const element = voidElement(content, tag, at);
    if (element) builder.add(element);
    return element !== undefined;
  }
  return builder.openHtml({
    tag: tag.name,
    children: [],
    ...content.range(at, tag.end),
    attributes: safeAttributes(content, tag),
    html: { tag: tag.name, open: written, close: [] },
  });
}

/** One tag, comment or declaration in a line of text. */
export function addInlineHtml(
  builder: TreeBuilder,
  content: MappedText,
  from: number,
  to: number,
): void {
  const tag = readSafeTag(content.text, from);
  if (tag?.end !== to || !addTag(builder, content, tag, from))
    builder.addAll(content.slice(from, to));
}

export function addHtmlBlock(builder: TreeBuilder, content: MappedText): void {
  const { text } = content;
  if (!readSafeTag(text, text.indexOf("<"))) {
    const range = content.range(0, text.length);
    const { runs } = content;
    const attributes = { class: "literal" };
    return builder.add({ tag: "pre", children: runs, ...range, attributes, markdown: runs });
  }
  let cursor = 0;
  for (let at = text.indexOf("<"); at >= 0; at = text.indexOf("<", Math.max(cursor, at + 1))) {
    if (text.startsWith("<!--", at)) {
      // Tags inside a comment are part of its text.
      at = text.indexOf("-->", at);
      if (at < 0) break;
    }
    const tag = readSafeTag(text, at);
    if (!tag) continue;
    builder.addAll(decoded(content, cursor, at));
    if (!addTag(builder, content, tag, at)) builder.addAll(content.slice(at, tag.end));
    cursor = tag.end + Number(tag.name === "pre" && !tag.closing && text[tag.end] === "\n");
  }
  builder.addAll(decoded(content, cursor, text.length));
}
