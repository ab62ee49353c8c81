/**
 * A backup is gzipped JSON lines: a header, batches of rows, and a trailer. Values are in Postgres's
 * text form, which every version reads. Later releases must go on reading this.
 */

export const FORMAT = "planroom-backup";

export interface Header {
  format: typeof FORMAT;
  createdAt: string;
  /** The schema that the rows fit. */
  migrations: string[];
}

export interface Batch {
  table: string;
  columns: string[];
  rows: (string | null)[][];
}

export interface Trailer {
  sequences: { name: string; value: string }[];
  rowCount: number;
}

export function toLine(record: Header | Batch | Trailer): string {
  // JSON allows these two in a string, but some readers end a line at them.
  const escape = (separator: string): string => `\\u${separator.charCodeAt(0).toString(16)}`;
  return `${JSON.stringify(record).replace(/[\u2028\u2029]/g, escape)}\n`;
}
