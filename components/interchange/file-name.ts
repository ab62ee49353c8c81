/** A review's title as a name that every file system takes. */
export function fileName(title: string, extension: string): string {
  const words = title.toLowerCase().match(/[\p{L}\p{M}\p{N}]+/gu) ?? ["review"];
  return `${[...words.join("-")].slice(0, 60).join("")}.${extension}`;
}
