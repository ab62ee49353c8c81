import { LRUCache } from "lru-cache";

/**
 * Remembers what was derived from the last two texts, for half a minute. Work on a version comes
 * in bursts, each step of which would otherwise parse it again. Callers must not change the result.
 */
export function briefly<Value extends object>(
  derive: (text: string) => Value,
): (text: string) => Value {
  const recent = new LRUCache<string, Value>({ max: 2, ttl: 30_000, ttlAutopurge: true });
  return (text) => {
    let value = recent.get(text);
    if (value) return value;
    // Room is made first, so that there are never three in memory.
    if (recent.size === recent.max) recent.pop();
    recent.set(text, (value = derive(text)));
    return value;
  };
}
