/**
 * The share link that this tab was opened with. It waits in the tab's own storage, which outlasts
 * signing in, even at another site, and which the server never sees.
 */
const KEY = "planroom:pending-link";

/** The link in the address bar, or else the one that is waiting. */
export function takePendingLink(): string | null {
  if (/^#[\w%-]{12}/.test(location.hash)) keepPendingLink(`/${location.hash}`);
  return sessionStorage.getItem(KEY);
}

export function keepPendingLink(link: string): void {
  sessionStorage.setItem(KEY, link);
}

export function forgetPendingLink(): void {
  sessionStorage.removeItem(KEY);
  history.replaceState(null, "", location.pathname + location.search);
}
