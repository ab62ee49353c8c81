/** What is derived from a review's versions, which only an erasure changes. */
import { LRUCache } from "lru-cache";
import { publish, subscribe } from "@/lib/db/bus";
import type { Review } from "@/lib/db/rows";
import { singleton } from "@/lib/runtime/singleton";

type Owner = Pick<Review, "id" | "erasures">;

/** In characters, so up to twice as many bytes. */
const CAPACITY = 64_000_000;
const ENTRY_OVERHEAD = 100;
const FIELD_OVERHEAD = 10;

function store(): LRUCache<string, Promise<unknown>> {
  return singleton("review-cache", () => {
    const cache = new LRUCache<string, Promise<unknown>>({ maxSize: CAPACITY });
    subscribe("erased", (reviewId) => {
      for (const key of [...cache.keys()]) if (key.startsWith(`${reviewId}/`)) cache.delete(key);
    });
    return cache;
  });
}

/** Frees the text in every process. One that misses this still cannot serve it: see `erasures`. */
export function forgetReview(reviewId: string): void {
  publish("erased", reviewId);
}

/** Computes in one batch whichever items are missing. Callers who overlap share the work. */
export function cachedEach<Item, Value>(
  review: Owner,
  items: Item[],
  nameOf: (item: Item) => string,
  compute: (missing: Item[]) => Promise<Value[]>,
): Promise<Value[]> {
  const cache = store();
  const missing: Item[] = [];
  const batch = Promise.resolve().then(() => (missing.length > 0 ? compute(missing) : []));

  const values = items.map((item) => {
    const key = `${review.id}/${review.erasures}/${nameOf(item)}`;
    const known = cache.get(key);
    if (known) return known as Promise<Value>;

    const index = missing.push(item) - 1;
    const pending = batch.then((computed) => computed[index] as Value);
    const size = key.length + ENTRY_OVERHEAD;
    cache.set(key, pending, { size });
    pending.then(
      (value) => {
        if (cache.peek(key) !== pending) return;
        cache.set(key, Promise.resolve(value), { size: size + sizeOf(value) });
      },
      () => cache.delete(key),
    );
    return pending;
  });
  return Promise.all(values);
}

/** A rough count, which unlike serialising takes no longer for a long text than for a short one. */
function sizeOf(value: unknown): number {
  if (typeof value === "string" || value instanceof Uint8Array) return value.length;
  if (!value || typeof value !== "object") return 0;
  return Object.values(value).reduce<number>(
    (sum, field) => sum + FIELD_OVERHEAD + sizeOf(field),
    0,
  );
}

export async function cached<Value>(
  review: Owner,
  name: string,
  compute: () => Promise<Value>,
): Promise<Value> {
  const [value] = await cachedEach(review, [name], String, async () => [await compute()]);
  return value as Value;
}
