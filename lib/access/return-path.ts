/** Where to go after signing in: `next` if it is a path of ours, else home. */
export function returnPath(next: unknown): string {
  const base = "http://planroom.invalid";
  const url = typeof next === "string" ? URL.parse(next, base) : null;
  // `/.//host` resolves to the path `//host`, which a browser takes for another site.
  return url?.origin === base && !url.pathname.startsWith("//") ? url.pathname + url.search : "/";
}
