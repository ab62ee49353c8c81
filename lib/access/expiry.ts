import { db } from "@/lib/db/client";
import { fromNow, LIFETIMES, type unexpired } from "./lifetimes";

/** Only housekeeping: whatever reads these rows checks their expiry for itself. */
export async function deleteExpiredRows(): Promise<void> {
  const expired: typeof unexpired = ({ expiresAt }) => expiresAt.lte(new Date());
  await db().Attempt.where(expired).deleteAndCount();
  await db().DeviceLogin.where(expired).deleteAndCount();
  await db().GuestLink.where(expired).deleteAndCount();
  await db().Invitation.where(expired).deleteAndCount();
  await db().PasswordReset.where(expired).deleteAndCount();
  await db().SignIn.where(expired).deleteAndCount();
  await db()
    .KeyedRequest.where(({ startedAt }) => startedAt.lte(fromNow(-LIFETIMES.idempotencyKey)))
    .deleteAndCount();
}
