import { db } from "@/lib/db/client";
import { fromNow, LIFETIMES } from "./lifetimes";

/** Only housekeeping: whatever reads these rows checks their expiry for itself. */
export async function deleteExpiredRows(): Promise<void> {
  const where = { expiresAt: { lte: new Date() } };
  await db().attempt.deleteMany({ where });
  await db().deviceLogin.deleteMany({ where });
  await db().guestLink.deleteMany({ where });
  await db().invitation.deleteMany({ where });
  await db().passwordReset.deleteMany({ where });
  await db().signIn.deleteMany({ where });
  await db().keyedRequest.deleteMany({
    where: { startedAt: { lte: fromNow(-LIFETIMES.idempotencyKey) } },
  });
}
