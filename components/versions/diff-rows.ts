import { parsePatch } from "diff";
import { diffSequences } from "@/lib/markdown/compare/diff-sequences";
import { splitWords } from "@/lib/markdown/compare/words";

export interface DiffRow {
  /** `gap` stands for the unchanged lines that are left out. */
  kind: "same" | "removed" | "added" | "gap";
  text: string;
  oldLine?: number;
  newLine?: number;
  /** The line that took its place, or whose place it took. */
  partner?: DiffRow;
}

export function toRows(diffText: string): DiffRow[] {
  const rows: DiffRow[] = [];
  for (const hunk of parsePatch(diffText)[0]?.hunks ?? []) {
    let { oldStart: oldLine, newStart: newLine } = hunk;
    if (oldLine > 1) rows.push({ kind: "gap", text: "" });
    let removed: DiffRow[] = [];
    let added = 0;
    for (const line of hunk.lines) {
      const text = line.slice(1).replace(/\r$/, "");
      if (line[0] === " ") {
        rows.push({ kind: "same", text, oldLine: oldLine++, newLine: newLine++ });
        [removed, added] = [[], 0];
      } else if (line[0] === "-") {
        rows.push({ kind: "removed", text, oldLine: oldLine++ });
        removed.push(rows.at(-1)!);
      } else if (line[0] === "+") {
        const partner = removed[added++];
        rows.push({ kind: "added", text, newLine: newLine++, partner });
        if (partner) partner.partner = rows.at(-1);
      }
    }
  }
  return rows;
}

/** A row's text in parts, of which every second one differs from its partner. */
export function partsOf({ kind, text, partner }: DiffRow): string[] {
  if (!partner) return [text];
  const [own, other] = [splitWords(text), splitWords(partner.text)];
  const changes = kind === "added" ? diffSequences(other, own) : diffSequences(own, other);
  const bounds = changes.flatMap((c) =>
    kind === "added" ? [c.newFrom, c.newTo] : [c.oldFrom, c.oldTo],
  );
  const parts = [0, ...bounds].map((from, index) => own.slice(from, bounds[index]).join(""));
  const same = parts.filter((_, index) => index % 2 === 0).join("");
  // Marking nearly every word of unrelated lines would only be noise.
  return same.trim().length * 2 >= Math.min(text.length, partner.text.length) ? parts : [text];
}
