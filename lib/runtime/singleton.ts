const store = globalThis as Record<symbol, unknown>;

/** One value a process, although the server and each of Next's bundles load their own module. */
export function singleton<T>(name: string, create: () => T): T {
  return (store[Symbol.for(`planroom.${name}`)] ??= create()) as T;
}
