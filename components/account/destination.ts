/**
 * Where someone was going when they were asked to sign in. A share link's whole plan is in its
 * fragment, which must not reach the server, so it waits in the browser: in local storage, since
 * the set-up link or the invitation may well be opened in another tab.
 */
const KEY = "planroom:destination";
const KEPT_FOR = 60 * 60_000;

export function rememberDestination(path: string): void {
  if (path === "/") return;
  try {
    localStorage.setItem(KEY, JSON.stringify({ path, at: Date.now() }));
  } catch {
    // Storage is full or forbidden. Signing in with a password, on this page, needs none.
  }
}

function peekDestination(): string {
  const { path, at } = JSON.parse(localStorage.getItem(KEY) ?? "{}") as {
    path?: string;
    at?: number;
  };
  return path && at && Date.now() - at < KEPT_FOR ? path : "/";
}

/** Leaves the page, so the promise never settles and a button stays busy until then. */
export function goToDestination(path = "/"): Promise<never> {
  const destination = path === "/" ? peekDestination() : path;
  localStorage.removeItem(KEY);
  location.replace(destination);
  return new Promise(() => {});
}
