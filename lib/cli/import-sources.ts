import { existsSync, readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { LIMITS } from "@/lib/model/limits";
import { looksLikeLink } from "@/lib/share/find-link";
import { readText } from "./read-text";

/** One thing to import. It is read only in its turn, so that its failure is its own. */
export interface Source {
  name: string;
  read(): Promise<{ shareUrl: string } | { content: string; kind: "plan" }>;
}

const MARKDOWN = /\.(md|markdown)$/i;

function isFile(argument: string): boolean {
  return (
    argument === "-" || existsSync(argument) || /^[^#]*\.(md|markdown|json|txt)$/i.test(argument)
  );
}

/** A link, given as itself or as a file that holds it. */
export async function readLinkArgument(argument: string): Promise<string> {
  return isFile(argument) ? readText(argument, LIMITS.payloadBytes) : argument;
}

export async function sourcesOf(argument: string): Promise<Source[]> {
  if (existsSync(argument) && statSync(argument).isDirectory()) return plansIn(argument).map(plan);
  if (isFile(argument) && MARKDOWN.test(argument)) return [plan(argument)];
  const name = isFile(argument) ? argument : argument.replace(/(?<=^.{60}).+/s, "…");
  return readLinkArgument(argument).then(
    (text) =>
      splitLinks(text).map((shareUrl, index, all) => ({
        name: all.length > 1 ? `${name}, link ${index + 1}` : name,
        read: async () => ({ shareUrl }),
      })),
    (error: unknown) => [{ name, read: () => Promise.reject(error) }],
  );
}

function plan(name: string): Source {
  return { name, read: async () => ({ content: await readText(name), kind: "plan" }) };
}

function plansIn(folder: string): string[] {
  return readdirSync(folder, { withFileTypes: true })
    .filter(({ name }) => !name.startsWith(".") && name !== "node_modules")
    .flatMap((entry) => {
      const path = join(folder, entry.name);
      if (entry.isDirectory()) return plansIn(path);
      return MARKDOWN.test(path) ? [path] : [];
    })
    .sort();
}

/** A line with an address starts a link, and lines with none are the rest of a wrapped one. */
function splitLinks(text: string): string[] {
  if (text.trimStart().startsWith("{")) return [text];
  const links = text
    .split(/\n(?=.*:\/\/)/)
    .filter((part) => part.includes("://") || looksLikeLink(part));
  return links.length > 1 ? links : [text];
}
