import { plural } from "@/lib/model/plural";

const MAX_NAMES = 4;

export function listNames(names: (string | null | undefined)[]): string {
  const all = [...new Set(names.map((name) => name || "an unnamed reviewer"))];
  const shown = all.slice(0, MAX_NAMES);
  if (all.length > MAX_NAMES) shown.push(plural(all.length - MAX_NAMES, "other"));
  return new Intl.ListFormat("en-GB").format(shown);
}
