import type { Env } from "markdown-it";
import type { Attributes } from "../tree";
import { isPlainText } from "./bare-links";
import { footnotesOf } from "./footnotes";
import { anchorId, imageAttributes, imageContent, linkAttributes } from "./links";
import type { MappedText } from "./mapped-text";
import type { PlacedToken } from "./positions";
import { addInlineHtml } from "./raw-html";
import { tokenizeInline } from "./tokenizer";
import type { TreeBuilder } from "./tree-builder";

export interface ParseContext {
  builder: TreeBuilder;
  env: Env;
  /** Every line end breaks the line, as people expect of a comment. */
  keepLineBreaks: boolean;
}

export function addInline(context: ParseContext, content: MappedText): void {
  if (isPlainText(content.text)) return context.builder.addAll(content.slice(0));
  const tokens = tokenizeInline(content.text, context.env);
  new InlineReader(context, content).read(tokens, content.text.length);
}

export function footnoteId(number: number): string {
  return anchorId(`footnote:${number}`);
}

class InlineReader {
  private readonly builder: TreeBuilder;

  constructor(
    private readonly context: ParseContext,
    private readonly content: MappedText,
  ) {
    this.builder = context.builder;
  }

  /** Tokens cover their text without gaps, so each ends where the next starts. */
  read(tokens: PlacedToken[], end: number): void {
    tokens.forEach((token, index) => this.add(token, token.start, tokens[index + 1]?.start ?? end));
  }

  private add(token: PlacedToken, from: number, to: number): void {
    const { builder, content } = this;
    switch (token.type) {
      case "text":
        return builder.addAll(content.slice(from, from + token.content.length));
      case "text_special":
        return builder.add(content.substitute(from, to, token.content));
      case "softbreak":
      case "hardbreak":
        return this.addBreak(from, token.type === "hardbreak" || this.context.keepLineBreaks);
      case "code_inline":
        return this.addCode(token, from, to);
      // Of two stars, markdown-it keeps the inner one as the token.
      case "em_open":
      case "strong_open":
        return this.open(token.tag, from + 1 - token.markup.length, from + 1);
      case "em_close":
      case "strong_close":
        return this.close(from, from + token.markup.length);
      case "s_open":
        return this.open("del", from, from + 2);
      case "s_close":
        return this.close(from, from + 2);
      case "link_open":
        return this.open("a", from, from + 1, linkOf(token));
      case "link_close":
        return this.close(from, to);
      case "bare_link":
        builder.open({
          tag: "a",
          children: [],
          ...content.range(from, to),
          attributes: linkOf(token),
        });
        builder.addAll(content.slice(from, to));
        return void builder.close();
      case "image":
        return this.addImage(token, from, to);
      case "footnote_reference":
        return this.addFootnoteReference(token, from, to);
      case "html_inline":
        return addInlineHtml(builder, content, from, to);
    }
  }

  private open(tag: string, from: number, to: number, attributes?: Attributes): void {
    const { start, end } = this.content.range(from, to);
    this.builder.open({ tag, children: [], start, end, attributes, inner: { start: end, end } });
  }

  private close(from: number, to: number): void {
    const mark = this.content.range(from, to);
    const branch = this.builder.close();
    branch.inner!.end = mark.start;
    branch.end = mark.end;
  }

  private addBreak(from: number, hard: boolean): void {
    const to = this.content.text.indexOf("\n", from) + 1;
    if (!hard) return this.builder.add(this.content.substitute(to - 1, to, " "));
    const run = this.content.substitute(from, to, "\n");
    this.builder.add({ tag: "br", children: [run], start: run.start, end: run.end });
  }

  private addCode(token: PlacedToken, from: number, to: number): void {
    const mark = (to - from - token.content.length) / 2;
    this.open("code", from, from + mark);
    this.builder.addAll(this.content.decode(from + mark, to - mark, /\n/g, () => " "));
    this.close(to - mark, to);
  }

  private addImage(token: PlacedToken, from: number, to: number): void {
    const url = String(token.attrGet("src"));
    const descriptionEnd = from + 2 + token.content.length;
    this.open("span", from, from + 2, imageAttributes(url, token.attrGet("title")?.toString()));
    this.builder.add(imageContent(url, this.content.range(from, to).start));
    this.read(token.children as PlacedToken[], descriptionEnd);
    this.close(descriptionEnd, to);
  }

  private addFootnoteReference(token: PlacedToken, from: number, to: number): void {
    const number = footnotesOf(this.context.env).numberOf(token.info);
    const range = this.content.range(from, to);
    const attributes = { href: `#${footnoteId(number)}`, role: "doc-noteref" };
    this.builder.open({ tag: "sup", children: [], ...range });
    this.builder.open({
      tag: "a",
      children: [{ text: `${number}`, ...range }],
      ...range,
      attributes,
    });
    this.builder.close();
    this.builder.close();
  }
}

function linkOf(token: PlacedToken): Attributes {
  return linkAttributes(String(token.attrGet("href")), token.attrGet("title")?.toString());
}
