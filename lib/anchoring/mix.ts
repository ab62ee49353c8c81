/** Adds a number to a 32-bit hash. */
export function mix(hash: number, value: number): number {
  const product = Math.imul(hash ^ (value + 1), 0x9e3779b1);
  return product ^ (product >>> 15);
}
