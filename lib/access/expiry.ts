import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import { endSignIns } from "./accounts/sign-ins";
import { fromNow, LIFETIMES } from "./lifetimes";

/** Requests check expiry for themselves. This closes the sockets that were opened in time. */
export async function endExpiredAccess(): Promise<void> {
  const links = await db().$queryRaw<{ id: string }[]>`
    DELETE FROM "GuestLink" WHERE "expiresAt" <= now() RETURNING id`;
  for (const { id } of links) publish("access", id);
  await endSignIns({ expiresAt: { lte: new Date() } });
}

export async function deleteExpiredRows(): Promise<void> {
  const where = { expiresAt: { lte: new Date() } };
  await db().attempt.deleteMany({ where });
  await db().invitation.deleteMany({ where });
  await db().passwordReset.deleteMany({ where });
  await db().deviceLogin.deleteMany({ where });
  await db().keyedRequest.deleteMany({
    where: { startedAt: { lte: fromNow(-LIFETIMES.idempotencyKey) } },
  });
}
