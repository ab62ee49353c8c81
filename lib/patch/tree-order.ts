/** The order of a file tree: in each folder, its folders and then its files. */
export function compareTreeOrder(a: string, b: string): number {
  let at = 0;
  while (at < a.length && a[at] === b[at]) at++;
  if (at === a.length && at === b.length) return 0;
  const foldersFirst = Number(b.includes("/", at)) - Number(a.includes("/", at));
  return foldersFirst || (a < b ? -1 : 1);
}
