import { label, type Attributes, type Branch } from "../tree";

const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const FOLLOWED = new Set(["http", "https", "mailto", "tel", "ftp", "irc", "ircs", "xmpp"]);
const REMOTE_IMAGE = /^(?:https?:)?\/\/(?:[^/?#]*@)?([^/?#]+)/i;
const EMBEDDED_IMAGE = /^data:image\/(?:png|jpeg|gif|webp|avif|svg\+xml)[;,]/i;

/** The prefix keeps a plan's ids apart from the page's own, and from the browser's globals. */
export function anchorId(name: string): string {
  return `plan-${name}`;
}

/** `url` is percent-encoded. A link that could run something leads nowhere, and shows its target. */
export function linkAttributes(url: string, title?: string | null): Attributes {
  const scheme = SCHEME.exec(url)?.[1]!.toLowerCase();
  if (scheme && !FOLLOWED.has(scheme)) return { title: url };
  const attributes: Attributes = url.startsWith("#")
    ? { href: `#${anchorId(url.slice(1))}` }
    : { href: url, target: "_blank", rel: "noreferrer" };
  if (title) attributes.title = title;
  return attributes;
}

/** An image is shown as its description, which can be selected like any text. */
export function imageAttributes(url: string, title?: string | null): Attributes {
  const attributes: Attributes = { class: "image" };
  if (!EMBEDDED_IMAGE.test(url)) attributes["data-src"] = url;
  if (title) attributes.title = title;
  return attributes;
}

/** What goes before the description: the picture itself only if showing it asks no other host. */
export function imageContent(url: string, at: number): Branch {
  if (EMBEDDED_IMAGE.test(url)) return label("img", "", at, { src: url, alt: "" });
  const host = REMOTE_IMAGE.exec(url)?.[1];
  if (host) return label("button", `Load image from ${host}`, at, { type: "button" });
  return label("span", url.slice(0, 200) || "No image", at, { class: "image-path" });
}
