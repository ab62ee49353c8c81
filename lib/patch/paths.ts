import { parsePatch as parseUnified, type StructuredPatch } from "diff";

export const NO_FILE = "/dev/null";

/**
 * The path that a diff's two names stand for. They differ by a prefix: `a/` and `b/`, `i/` and
 * `w/`, the two folders of `diff -r`, or nothing at all.
 */
export function commonPath(oldName: string, newName: string): string {
  const oldParts = oldName.split("/");
  const newParts = newName.split("/");
  let shared = 0;
  while (shared < newParts.length && oldParts.at(-1 - shared) === newParts.at(-1 - shared))
    shared++;
  if (shared > 0 && oldName !== NO_FILE && newName !== NO_FILE) {
    return newParts.slice(-shared).join("/").replace(/^\.\//, "");
  }
  return (newName === NO_FILE ? oldName : newName).replace(/^[ab.]\//, "");
}

/** The paths of a git diff, from its header alone: `---` and `+++` may be absent or hold no name. */
export function gitPaths(header: string): { path?: string; oldPath?: string } {
  // Text copied from a terminal may be padded with spaces.
  const lines = header.split("\n").map((line) => line.trimEnd());
  const names = lines[0]!.slice("diff --git ".length);
  const parsed: Partial<StructuredPatch> = parseUnified(lines.join("\n"))[0] ?? {};
  const { oldFileName, newFileName } = parsed;
  if (lines.some((line) => /^(?:rename|copy) to /.test(line))) {
    // The parser adds `a/` and `b/` to these, whatever prefixes the diff has.
    return { path: newFileName?.slice(2), oldPath: oldFileName?.slice(2) };
  }
  const [oldName, newName] = splitUnquoted(names) ?? [oldFileName, newFileName];
  return { path: oldName && newName && commonPath(oldName, newName) };
}

/** Names may hold spaces, so the one between the two is where both halves name the same file. */
function splitUnquoted(names: string): [string, string] | undefined {
  if (names.includes('"')) return undefined;
  const unprefixed = (name: string): string => name.slice(name.indexOf("/") + 1);
  for (let at = names.indexOf(" "); at > 0; at = names.indexOf(" ", at + 1)) {
    const halves: [string, string] = [names.slice(0, at), names.slice(at + 1)];
    if (unprefixed(halves[0]) === unprefixed(halves[1])) return halves;
  }
  return undefined;
}
