import { LRUCache } from "lru-cache";

/**
 * Remembers what was derived from the last two texts, for half a minute: work on a version comes in
 * bursts. For a text past `longest`, only until the current job ends. Callers share the result.
 */
export function briefly<Value extends object>(
  derive: (text: string) => Value,
  longest = Infinity,
): (text: string) => Value {
  // Only the timer removes what has expired, so nothing goes in the middle of a job.
  const lasting = { ttlAutopurge: true, allowStale: true, noDeleteOnStaleGet: true };
  const recent = new LRUCache<string, Value>({ max: 2, ttl: 30_000, ...lasting });
  return (text) => {
    let value = recent.get(text);
    if (value) return value;
    // Room is made first, so that there are never three in memory.
    if (recent.size === recent.max) recent.pop();
    recent.set(text, (value = derive(text)), text.length > longest ? { ttl: 1 } : {});
    return value;
  };
}
