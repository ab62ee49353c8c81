/** next-auth passes only a code back to the page, so the page looks the words up here. */
const REFUSALS = {
  credentials: "The email or password is wrong.",
  throttled: "Too many attempts. Wait 15 minutes and try again.",
  uninvited:
    "That account has no access here. Open an invitation link first, or sign in with your password.",
  unlinked:
    "An account with this address exists. Sign in with its password, then connect the provider in Settings.",
  taken: "That account at the provider belongs to another user here.",
  "no-email": "The provider gave no e-mail address. Allow it to share one, and try again.",
};

export type RefusalCode = keyof typeof REFUSALS;

export function explainRefusal(code: string): string {
  return Object.hasOwn(REFUSALS, code)
    ? REFUSALS[code as RefusalCode]
    : "Signing in failed. Try again; if it keeps failing, the server's log has the cause.";
}
