import hljs from "highlight.js/lib/common";
import dart from "highlight.js/lib/languages/dart";
import dockerfile from "highlight.js/lib/languages/dockerfile";
import elixir from "highlight.js/lib/languages/elixir";
import http from "highlight.js/lib/languages/http";
import nginx from "highlight.js/lib/languages/nginx";
import powershell from "highlight.js/lib/languages/powershell";
import protobuf from "highlight.js/lib/languages/protobuf";
import scala from "highlight.js/lib/languages/scala";

const MORE = { dart, dockerfile, elixir, http, nginx, powershell, protobuf, scala };
for (const [name, language] of Object.entries(MORE)) hljs.registerLanguage(name, language);
hljs.registerAliases(["vue", "svelte"], { languageName: "xml" });
hljs.registerAliases(["env", "dotenv"], { languageName: "ini" });

// Grammars are regular expressions, and some take quadratic time. Past these, code stays plain.
const MAX_BLOCK_LENGTH = 20_000;
const MAX_LINE_LENGTH = 1_000;
const MILLISECONDS_A_PLAN = 2_000;

/** Gives the code as HTML with the same text, or nothing where it is to stay plain. */
export type Highlighter = (code: string, language: string) => string | undefined;

/** A highlighter for one plan. */
export function createHighlighter(): Highlighter {
  let spent = 0;
  return (code, language) => {
    if (spent > MILLISECONDS_A_PLAN || code.length > MAX_BLOCK_LENGTH) return undefined;
    if (!hljs.getLanguage(language)) return undefined;
    if (code.split("\n").some((line) => line.length > MAX_LINE_LENGTH)) return undefined;
    const started = performance.now();
    const { value } = hljs.highlight(code, { language, ignoreIllegals: true });
    spent += performance.now() - started;
    return value;
  };
}
