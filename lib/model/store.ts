/** A value that can be watched, in the shape that React's `useSyncExternalStore` takes. */
export interface Store<T> {
  get: () => T;
  subscribe: (listener: () => void) => () => void;
}

export interface WritableStore<T> extends Store<T> {
  set: (value: T) => void;
}

export function createStore<T>(initial: T): WritableStore<T> {
  let current = initial;
  const listeners = new Set<() => void>();
  return {
    get: () => current,
    set(value) {
      if (Object.is(value, current)) return;
      current = value;
      for (const listener of listeners) listener();
    },
    subscribe(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}

/** A store that follows `sources`. `compute` gets its last result, to reuse what has not changed. */
export function derive<T>(sources: Store<unknown>[], compute: (last?: T) => T): Store<T> {
  const store = createStore(compute());
  for (const source of sources) source.subscribe(() => store.set(compute(store.get())));
  return store;
}
