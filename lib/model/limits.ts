const KiB = 1024;
const MiB = 1024 * KiB;

/** Every limit in the product. docs/limits.md has the same table. */
export const LIMITS = {
  planBytes: 2 * MiB,
  diffBytes: 20 * MiB,
  diffFiles: 30_000,
  /** One file sent whole, so that context around its hunks can be expanded. */
  wholeFileBytes: 1 * MiB,
  imageBytes: 10 * MiB,
  imagePixels: 50_000_000,
  imagesPerEntry: 20,
  imageBytesPerReview: 512 * MiB,
  tagsPerReview: 20,
  commentBytes: 64 * KiB,
  titleLength: 200,
  nameLength: 100,
  entriesPerReview: 20_000,
  /** All the text of a review's notes and replies. */
  discussionLength: 64 * MiB,
  /** Quotes, lists and marks inside one another. */
  markdownDepth: 100,
  /** Lines without `>` that quotes run on over, beyond one for each character of the text. */
  lazyQuoteLines: 100_000,
  /** A share link's payload, once inflated. */
  payloadBytes: 32 * MiB,
  requestBytes: 48 * MiB,
  socketMessageBytes: 16 * MiB,
  /** Parsing, comparing or importing one text. */
  taskSeconds: 60,
  taskHeapBytes: 1024 * MiB,
  signInsPerQuarterHour: { account: 10, address: 100 },
  requestsPerMinute: { user: 6_000, address: 30_000 },
  socketMessagesPerSecond: 1_000,
} as const;

export function byteLength(text: string): number {
  return new TextEncoder().encode(text).length;
}

export function formatBytes(bytes: number): string {
  if (bytes < KiB) return `${bytes} bytes`;
  const [unit, name] = bytes < MiB ? [KiB, "KiB"] : [MiB, "MiB"];
  return `${Number((bytes / unit).toFixed(1))} ${name}`;
}
