import { bisect } from "@/lib/markdown/bisect";
import { UNPAIRED } from "./pairing";

/** Marks the most words that can be said to have stayed in order. The other paired ones moved. */
export function inOrder(forward: Int32Array): Uint8Array {
  // The longest increasing subsequence: `tails[n]` ends the best one of length n + 1.
  const tails: number[] = [];
  const previous = new Int32Array(forward.length);
  forward.forEach((target, at) => {
    if (target === UNPAIRED) return;
    const extendsAll = target > (forward[tails.at(-1) ?? -1] ?? -1);
    const length = extendsAll
      ? tails.length
      : bisect(tails.length, (n) => forward[tails[n]!]! > target);
    previous[at] = tails[length - 1] ?? -1;
    tails[length] = at;
  });
  const stayed = new Uint8Array(forward.length);
  for (let at = tails.at(-1) ?? -1; at >= 0; at = previous[at]!) stayed[at] = 1;
  return stayed;
}
