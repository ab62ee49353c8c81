export interface TreeRow<File> {
  /** A folder's ends in a slash. */
  path: string;
  name: string;
  depth: number;
  file?: File;
}

/**
 * The visible rows of a tree of `files`, which are sorted by path. A folder that holds only
 * another shares its row.
 */
export function treeRows<File extends { path: string }>(
  files: File[],
  closed: ReadonlySet<string>,
): TreeRow<File>[] {
  const rows: TreeRow<File>[] = [];

  function addRange(from: number, to: number, prefix: string, depth: number): void {
    for (let index = from; index < to;) {
      const file = files[index]!;
      const slash = file.path.indexOf("/", prefix.length);
      if (slash < 0) {
        rows.push({ path: file.path, name: file.path.slice(prefix.length), depth, file });
        index++;
        continue;
      }
      const folder = file.path.slice(0, slash + 1);
      const start = index;
      while (index < to && files[index]!.path.startsWith(folder)) index++;
      const path = commonFolder(file.path, files[index - 1]!.path);
      rows.push({ path, name: path.slice(prefix.length, -1), depth });
      if (!closed.has(path)) addRange(start, index, path, depth + 1);
    }
  }

  addRange(0, files.length, "", 0);
  return rows;
}

function commonFolder(a: string, b: string): string {
  let length = 0;
  while (length < a.length && a[length] === b[length]) length++;
  return a.slice(0, a.lastIndexOf("/", length - 1) + 1);
}
