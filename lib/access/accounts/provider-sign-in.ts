/** Which user someone is whom a provider has vouched for, and whether they may have an account. */
import { transaction, type Tx } from "@/lib/db/client";
import type { User } from "@/lib/db/rows";
import { isProblem } from "@/lib/model/problem";
import { redeemInvitation } from "../workspaces/invitations";
import type { RefusalCode } from "./refusals";
import { isSignUpOpen } from "./sign-up";
import { createUser, foundWorkspace } from "./users";

export interface Vouched {
  provider: string;
  subject: string;
  name: string;
  email: string | undefined;
  /** The provider has checked that the address is theirs. */
  verified: boolean;
}

interface Circumstances {
  /** Who is signed in already, and so is connecting this provider to their account. */
  userId?: string;
  /** The secret of an invitation that this browser has just opened. */
  invitation?: string;
}

class Refusal extends Error {
  constructor(readonly code: RefusalCode) {
    super(code);
  }
}

export async function signInThroughProvider(
  vouched: Vouched,
  circumstances: Circumstances,
): Promise<{ userId: string } | { refused: RefusalCode }> {
  const signUpOpen = await isSignUpOpen();
  try {
    // A refusal rolls back, so that it leaves no account behind.
    return await transaction(async (tx) => ({
      userId: await admit(tx, vouched, circumstances, signUpOpen),
    }));
  } catch (error) {
    if (error instanceof Refusal) return { refused: error.code };
    throw error;
  }
}

async function admit(
  tx: Tx,
  vouched: Vouched,
  { userId, invitation }: Circumstances,
  signUpOpen: boolean,
): Promise<string> {
  const { provider, subject } = vouched;
  const known = await tx.Identity.first({ provider, subject });
  if (known && userId && known.userId !== userId) throw new Refusal("taken");
  if (known) {
    await redeem(tx, invitation, known.userId);
    return known.userId;
  }

  const { user, isNew } = await accountFor(tx, vouched, userId);
  await tx.Identity.create({ provider, subject, userId: user.id });
  if (vouched.verified && vouched.email === user.email)
    await tx.User.where({ id: user.id }).updateAndCount({ emailVerified: true });

  const invited = await redeem(tx, invitation, user.id);
  // Only on a first visit, or someone whom an admin removed would be back at the next.
  const admitted = await joinByDomain(tx, vouched, user.id);
  if (isNew && !invited && !admitted) {
    if (!signUpOpen) throw new Refusal("uninvited");
    await foundWorkspace(tx, user);
  }
  return user.id;
}

async function accountFor(
  tx: Tx,
  { email, name, verified }: Vouched,
  userId: string | undefined,
): Promise<{ user: User; isNew: boolean }> {
  if (userId) return { user: await tx.User.firstOrThrow({ id: userId }), isNew: false };
  if (!email) throw new Refusal("no-email");
  const user = await tx.User.first({ email });
  if (!user) return { user: await createUser(tx, { email, name }), isNew: true };
  // Both sides must be proven: either could have been claimed by someone else first.
  if (verified && user.emailVerified) return { user, isNew: false };
  // Someone who cannot prove the address does not learn that it has an account.
  throw new Refusal(verified ? "unlinked" : "uninvited");
}

async function redeem(tx: Tx, invitation: string | undefined, userId: string): Promise<boolean> {
  if (!invitation) return false;
  return redeemInvitation(tx, invitation, userId).then(
    () => true,
    (error: unknown) => (isProblem(error) ? false : Promise.reject(error)),
  );
}

async function joinByDomain(tx: Tx, vouched: Vouched, userId: string): Promise<boolean> {
  const domain = vouched.verified && vouched.email?.split("@")[1];
  if (!domain) return false;
  const workspaces = await tx.Workspace.where(({ domains }, { fns }) =>
    fns.raw`${domain} = ANY(${domains})`.returns("pg/bool@1"),
  ).all();
  await tx.Membership.createAndCount(
    workspaces.map(({ id }) => ({ workspaceId: id, userId, role: "member" })),
    { onConflict: "skip" },
  );
  return workspaces.length > 0;
}
