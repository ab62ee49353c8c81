import { rewriteEntry } from "../merge-frontmatter";
import { readYamlBlock, type YamlEntry, type YamlValue } from "../parse/yaml-block";
import type { Cuts } from "./cuts";
import type { Layout, Splice } from "./layout";

/** Edited values are written anew, quoted if they need it. One that is emptied takes its key along. */
export function editFrontMatter(layout: Layout, cuts: Cuts): Splice[] {
  const { source } = layout;
  const block = readYamlBlock(source)!;
  let emptied = 0;

  const edited = (value: YamlValue): string =>
    cuts.in(value).length ? cuts.applyTo(value.runs).trim().replace(/\s+/g, " ") : value.text;

  const edit = (entry: YamlEntry): Splice => {
    const { value, start, end } = entry;
    const result = Array.isArray(value) ? value.map(edited).filter(Boolean) : edited(value);
    if (!result.length) emptied++;
    else if (entry.nested && !Array.isArray(value)) {
      const text = layout.continued(cuts.applyTo(value.runs), value.start);
      return { start: value.start, end: value.end, text };
    }
    return { start, end, text: rewriteEntry(source, entry, result.length ? result : undefined) };
  };

  const splices = block.entries.filter((entry) => cuts.in(entry).length).map(edit);
  return emptied < block.entries.length ? splices : [{ start: 0, end: block.end, text: "" }];
}
