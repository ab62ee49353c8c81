/** Workspaces, people and their API clients, for tests that have called `useDatabase()`. */
import { authenticate } from "@/lib/access/authenticate";
import { DAY, fromNow } from "@/lib/access/lifetimes";
import { hashSecret, newSecret } from "@/lib/access/secrets";
import { db } from "@/lib/db/client";
import { randomId } from "@/lib/model/id";
import { clientWith } from "./api";

/**
 * A caller has `actor` for commands, `headers` for sockets, and two ways into the API with no
 * server: `api(name, input)`, which throws a `Problem`, and `request(method, path, body)`.
 */
async function caller(headers: Record<string, string>, reviewId?: string) {
  const actor = (await authenticate(new Headers(headers), reviewId))!;
  return { actor, headers, ...clientWith(headers) };
}

/** Calls with their personal `token`; `browser()` and `agent()` give their other credentials. */
export async function addMember(workspaceId: string, name: string, role = "member", user = {}) {
  const id = randomId();
  const email = `${name.toLowerCase().replace(/\W/g, "")}.${id}@example.com`;
  await db().User.create({
    id,
    email,
    name,
    memberships: (memberships) => memberships.create({ workspaceId, role }),
    ...user,
  });

  async function withToken(kind, tokenName) {
    const token = newSecret();
    const secretHash = hashSecret(token);
    await db().Token.create({
      id: randomId(),
      secretHash,
      workspaceId,
      userId: id,
      name: tokenName,
      kind,
    });
    return { token, ...(await caller({ authorization: `Bearer ${token}` })) };
  }

  async function browser() {
    const secret = newSecret();
    await db().SignIn.create({
      id: randomId(),
      secretHash: hashSecret(secret),
      userId: id,
      device: "Test",
      address: "127.0.0.1",
      expiresAt: fromNow(DAY),
    });
    return caller({ cookie: `planroom.session=${secret}` });
  }

  const agent = (agentName = "Claude") => withToken("agent", agentName);
  return { id, name, email, ...user, ...(await withToken("personal", "Tests")), browser, agent };
}

/** Someone who came through a guest link of their own. */
export async function addGuest(reviewId: string, { name = "Gus", canComment = true } = {}) {
  const [id, secret] = [randomId(), newSecret()];
  const { ownerId } = await db().Review.firstOrThrow({ id: reviewId });
  const link = await db().GuestLink.create({
    id: randomId(),
    secretHash: hashSecret(newSecret()),
    reviewId,
    canComment,
    createdById: ownerId,
    expiresAt: fromNow(DAY),
    guests: (guests) => guests.create({ id, browserHash: hashSecret(secret), reviewId, name }),
  });
  const cookie = `planroom.guest=${secret}`;
  return { id, name, linkId: link.id, ...(await caller({ cookie }, reviewId)) };
}

/** A new workspace. Its `agent` acts for `owner`, a plain member. */
export async function createTeam() {
  const { id: workspaceId } = await db().Workspace.create({ id: randomId(), name: "Test team" });
  const owner = await addMember(workspaceId, "Olga");
  return {
    workspaceId,
    admin: await addMember(workspaceId, "Ada", "admin"),
    owner,
    member: await addMember(workspaceId, "Mina"),
    viewer: await addMember(workspaceId, "Vic", "viewer"),
    agent: await owner.agent(),
  };
}
