export interface Hunk {
  /** The first line of each side; where a side is empty, the line that comes after the hunk. */
  oldStart: number;
  oldLines: number;
  newStart: number;
  newLines: number;
  /** The function or section that the hunk lies in, as the diff names it. */
  heading?: string;
  /** Each begins with a space, `+`, `-`, or the `\` of "No newline at end of file". */
  lines: string[];
}

export const CHANGES = ["added", "deleted", "modified", "renamed", "copied"] as const;

export interface PatchFile {
  /** The name after the change; for a deleted file, the name it had. */
  path: string;
  /** The source of a rename or a copy. */
  oldPath?: string;
  change: (typeof CHANGES)[number];
  binary?: true;
  oldMode?: string;
  newMode?: string;
  /** Git's ids of the contents before and after, often abbreviated. */
  oldBlob?: string;
  newBlob?: string;
  hunks: Hunk[];
}

export interface Patch {
  /** No two share a path. */
  files: PatchFile[];
  /** The subject of the first commit, where the patch names one. */
  subject?: string;
}
