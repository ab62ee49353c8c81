/**
 * Who may reach what, written out apart from the policy so that each checks the other.
 * Inputs are valid but point at nothing, so that callers who get through change little.
 */
const OUTSIDERS = ["outsider", "outsiderToken"];
const GUESTS = ["readingGuest", "commentingGuest"];
const ADMINS = ["admin", "adminToken"];

const writers = [...ADMINS, "owner", "member"];
const writersAndAgent = [...writers, "agent"];
const people = [...writers, "viewer"];
const agents = ["agent", "viewersAgent"];
const readers = [...people, ...agents, ...GUESTS];
const commenters = [...writersAndAgent, "commentingGuest"];
const ownerAndAdmins = [...ADMINS, "owner"];
const browsers = ["admin", "owner", "member", "viewer", "outsider"];
const signedIn = [...readers, ...OUTSIDERS, "otherGuest"];

/** `outsider` runs the server and is the admin of another workspace. `agent` acts for `owner`. */
export const CALLERS = [...signedIn, "stranger"];

/** They hold a credential, but not for this review, so it is not found. */
export const UNAWARE = [...OUTSIDERS, "otherGuest"];

/** On a workspace's routes, outsiders act in their own. */
const andOutsiders = (who) => [...who, ...OUTSIDERS];

const notes = { annotations: [{ type: "GLOBAL_COMMENT", text: "Hello" }] };
const account = { name: "Nia", email: "nia@example.com", password: "correct horse" };
const link = { secret: "unknown" };
const gone = { version: 99 };

export const ROUTES = {
  "POST /reviews": [andOutsiders(writersAndAgent), { content: "# New" }],
  "GET /reviews": [andOutsiders([...people, ...agents])],
  "GET /overview": [andOutsiders([...people, ...agents])],
  "GET /facets": [andOutsiders([...people, ...agents])],
  "DELETE /bin": [andOutsiders(people)],
  "DELETE /bin/:id": [ownerAndAdmins],

  "GET /reviews/:id": [readers],
  "PATCH /reviews/:id": [writers, { title: "Plan" }],
  "DELETE /reviews/:id": [ownerAndAdmins],
  "POST /reviews/:id/restore": [ownerAndAdmins],
  "GET /reviews/:id/state": [readers],
  "POST /reviews/:id/seen": [readers, { version: 1 }],
  "GET /reviews/:id/timeline": [readers],

  "POST /reviews/:id/versions": [writersAndAgent, { content: "# Next", baseVersion: 99 }],
  "GET /reviews/:id/versions/:version": [readers, { version: 1 }],
  "POST /reviews/:id/versions/:version/erasure": [ADMINS, gone],
  "GET /reviews/:id/comparison": [readers, { from: 1 }],
  "GET /reviews/:id/source-diff": [readers, { from: 1 }],
  "POST /reviews/:id/accepted-edits": [["owner"], { baseVersion: 99, edits: [{ id: "x" }] }],

  "GET /reviews/:id/annotations": [readers],
  "POST /reviews/:id/annotations": [commenters, notes],
  "GET /reviews/:id/fates": [readers],
  "POST /reviews/:id/annotations/:threadId/replies": [commenters, { text: "Hello" }],
  "POST /reviews/:id/annotations/:threadId/resolve": [writers],
  "POST /reviews/:id/annotations/:threadId/reopen": [writers],
  "POST /reviews/:id/annotations/:threadId/placement": [writers, { version: 1, start: 2, end: 4 }],
  "POST /reviews/:id/resolutions": [writers, { threadIds: ["x"], resolved: true }],
  "PATCH /reviews/:id/entries/:entryId": [commenters, { text: "Hello" }],
  "DELETE /reviews/:id/entries/:entryId": [commenters],
  "POST /reviews/:id/entries/:entryId/reactions": [commenters, { emoji: "👍" }],
  "POST /reviews/:id/entries/:entryId/acceptance": [writers, { text: "Hello" }],
  "POST /reviews/:id/entries/:entryId/erasure": [ADMINS],

  "GET /reviews/:id/feedback": [readers],
  "POST /reviews/:id/preview": [writers, { verdict: "approve" }],
  "POST /reviews/:id/verdicts": [writers, { ...gone, verdict: "approve" }],
  "POST /reviews/:id/reviewers": [writers, { emails: ["nobody@example.com"] }],
  "DELETE /reviews/:id/reviewers/:userId": [writers],
  "POST /reviews/:id/decision": [["owner"], { ...gone, outcome: "approved" }],
  "GET /reviews/:id/decision": [readers],
  "POST /reviews/:id/delivery": [writersAndAgent, { round: 99 }],
  "POST /reviews/:id/rounds": [["owner"]],
  "POST /reviews/:id/rounds/:round/verdicts/:userId/erasure": [ADMINS, { round: 99 }],

  "POST /reviews/:id/attachments": [commenters],
  "GET /reviews/:id/attachments/:attachment": [readers],
  "POST /reviews/:id/images": [commenters, { attachment: "x" }],
  "POST /reviews/:id/supplied-images": [writers, { path: "a.png", attachment: "x" }],
  "POST /reviews/:id/imports": [writersAndAgent, { shareUrl: "not a link" }],
  "GET /reviews/:id/share": [readers],
  "GET /reviews/:id/markdown": [readers],
  "GET /reviews/:id/export": [readers],

  "GET /reviews/:id/diff": [readers],
  "GET /reviews/:id/diff/hunks": [readers, { from: 0 }],
  "GET /reviews/:id/diff/state": [readers],
  "POST /reviews/:id/diff/viewed": [readers, { fingerprint: "x", viewed: true }],
  "POST /reviews/:id/diff/whole-files": [writersAndAgent, { files: [] }],
  "GET /reviews/:id/diff/whole-file": [readers, { path: "a.ts" }],
  "GET /reviews/:id/suggestions.patch": [readers],

  "GET /reviews/:id/access": [ownerAndAdmins],
  "PUT /reviews/:id/access": [ownerAndAdmins, { restricted: false }],
  "POST /reviews/:id/guest-links": [ownerAndAdmins],
  "GET /reviews/:id/guest-links": [ownerAndAdmins],
  "DELETE /reviews/:id/guest-links/:linkId": [ownerAndAdmins],

  "GET /workspace": [andOutsiders(people)],
  "PATCH /workspace": [andOutsiders(ADMINS), { name: "Team" }],
  "GET /members": [andOutsiders(people)],
  "PATCH /members/:id": [andOutsiders(ADMINS), { role: "admin" }],
  "DELETE /members/:id": [andOutsiders(ADMINS)],
  "GET /default-reviewers": [andOutsiders(people)],
  "PUT /default-reviewers": [andOutsiders(ADMINS), { project: "shop", userIds: [] }],
  "POST /invitations": [andOutsiders(ADMINS)],
  "GET /invitations": [andOutsiders(ADMINS)],
  "DELETE /invitations/:id": [andOutsiders(ADMINS)],
  "GET /webhooks": [andOutsiders(ADMINS)],
  "POST /webhooks": [andOutsiders(ADMINS), { url: "http://127.0.0.1/" }],
  "DELETE /webhooks/:id": [andOutsiders(ADMINS)],
  "POST /tokens": [andOutsiders(people), { name: "New", kind: "personal" }],
  "GET /tokens": [andOutsiders(people)],
  "DELETE /tokens/:id": [andOutsiders(people)],

  "GET /me": [signedIn],
  "GET /profile": [browsers],
  "PATCH /profile": [browsers, { emailNotifications: true }],
  "PUT /profile/password": [browsers, { password: "correct horse" }],
  "GET /sign-ins": [browsers],
  "DELETE /sign-ins/:id": [browsers],
  "GET /inbox": [browsers],
  "POST /inbox/:id/read": [browsers, { id: "1" }],
  "GET /device-logins/:userCode": [browsers],
  "PUT /device-logins/:userCode": [browsers, { approve: true }],
  "POST /invitations/accept": [browsers, link],
  "POST /workspaces/:id/open": [browsers],

  "POST /workspaces": [["outsider"], { name: "New" }],
  "PUT /server/sign-up": [["outsider"], { open: false }],
  "POST /server/workspaces": [["outsider"], { name: "New" }],
  "POST /server/password-resets": [["outsider"], { email: "nobody@example.com" }],

  // Open to anyone. What they give depends on a secret, or on a setting, and not on the caller.
  "POST /setup": [[], { ...account, ...link }],
  "POST /sign-up": [[], account],
  "POST /password-resets": [CALLERS, account],
  "POST /password-resets/use": [CALLERS, { ...account, ...link }],
  "POST /invitations/preview": [CALLERS, link],
  "POST /invitations/join": [CALLERS, { ...account, ...link }],
  "POST /guests/preview": [CALLERS, link],
  "POST /guests": [CALLERS, { ...account, ...link }],
  "POST /device-logins": [CALLERS, { name: "laptop" }],
  "POST /device-logins/claim": [CALLERS, { deviceCode: "unknown" }],
};

/** MCP takes tokens only, and treats each as an agent's. */
export const TOKENS = ["adminToken", "outsiderToken", ...agents];
const readingTokens = ["adminToken", ...agents];
const writingTokens = ["adminToken", "agent"];

export const TOOLS = {
  submit_review: [[...writingTokens, "outsiderToken"], { content: "# New" }],
  list_reviews: [TOKENS],
  get_review: [readingTokens],
  read_threads: [readingTokens],
  read_image: [readingTokens, { path: "x" }],
  wait_for_decision: [readingTokens, { seconds: 0 }],
  add_version: [writingTokens, { content: "# Next", baseVersion: 99 }],
  annotate: [writingTokens, notes],
  reply: [writingTokens, { threadId: "x", text: "Hello" }],
};

/** By the file that opens each. */
export const SOCKETS = {
  "lib/sync/server.ts": [[...people, ...GUESTS], "/sync/:id"],
  "lib/notify/inbox-socket.ts": [browsers, "/inbox/live"],
};
