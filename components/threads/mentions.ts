export interface Person {
  id: string;
  name: string;
}

const SUGGESTIONS = 5;

/** The people whom the `@…` just before the caret could mean, and where that `@` is. */
export function mentionAt(
  text: string,
  caret: number,
  people: Person[],
): { start: number; people: Person[] } {
  const typed = /(?<![\w@])@([^\s@]*)$/.exec(text.slice(Math.max(0, caret - 40), caret))?.[1];
  if (typed === undefined) return { start: caret, people: [] };
  const matching = people.filter(({ name }) =>
    name
      .toLowerCase()
      .split(/\s+/)
      .some((word) => word.startsWith(typed.toLowerCase())),
  );
  return { start: caret - typed.length - 1, people: matching.slice(0, SUGGESTIONS) };
}

/**
 * Ids of the people named after an `@`: in whole, or by a first name that nobody else has.
 * "@Ann Lee" does not also mention Ann.
 */
export function mentionedIn(text: string, people: Person[]): string[] {
  const ids = new Set<string>();
  for (const { index } of text.matchAll(/(?<![\w@])@/g)) {
    const follows = (name: string): boolean => {
      const end = index + 1 + name.length;
      const typed = text.slice(index + 1, end);
      return typed.toLowerCase() === name.toLowerCase() && !/\w/.test(text[end] ?? "");
    };
    const named = people.filter(({ name }) => follows(name));
    const longest = Math.max(...named.map(({ name }) => name.length));
    for (const { id, name } of named) if (name.length === longest) ids.add(id);

    const [only, another] = people.filter(({ name }) => follows(name.split(" ")[0]!));
    if (only && !another) ids.add(only.id);
  }
  return [...ids];
}
