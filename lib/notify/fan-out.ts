/** Turns events into notifications and webhook deliveries, each event once over all processes. */
import { fromNow, MINUTE } from "@/lib/access/lifetimes";
import { publish } from "@/lib/db/bus";
import { db, transaction } from "@/lib/db/client";
import { insertNew } from "@/lib/db/query";
import type { Notification } from "@/lib/db/rows";
import { canSendMail } from "./mailer";
import type { Reason } from "./news";
import { recipientsOf } from "./recipients";

const BATCH = 100;

/** Returns whether there may be more to do. */
export async function fanOut(): Promise<boolean> {
  const events = await db()
    .Event.where({ notify: true })
    .orderBy(({ id }) => id.asc())
    .limit(BATCH)
    .all();
  if (events.length === 0) return false;

  const notifications: Pick<
    Notification,
    "userId" | "reviewId" | "eventId" | "reason" | "mailAt"
  >[] = [];
  for (const event of events)
    for (const [userId, reason] of await recipientsOf(event)) {
      const { id: eventId, reviewId } = event;
      notifications.push({ userId, reviewId, eventId, reason, mailAt: mailTime(reason) });
    }

  const told = await transaction(async (tx) => {
    const claimed = await tx.Event.where({ notify: true })
      .where((row) => row.id.in(events.map(({ id }) => id)))
      .select("id")
      .updateAll({ notify: false });
    const ids = claimed.map(({ id }) => id);
    // A channel's readers are not the named people of a restricted review.
    await tx.execute`
      INSERT INTO "WebhookDelivery" ("webhookId", "eventId")
      SELECT w.id, e.id FROM "Event" e
      JOIN "Review" r ON r.id = e."reviewId" AND NOT r.restricted
      JOIN "Webhook" w ON w."workspaceId" = r."workspaceId"
      WHERE e.id = ANY(string_to_array(${ids.join()}, ',')::bigint[])
        AND e.type IN ('review.requested', 'round.decided')`;
    const data = notifications.filter(({ eventId }) => ids.includes(eventId));
    await insertNew(tx.Notification, data);
    return new Set(data.map(({ userId }) => userId));
  });
  for (const userId of told) publish("inbox", userId);
  return events.length === BATCH;
}

/** Mail waits so that one message can carry several items, but not while an agent waits too. */
function mailTime(reason: Reason): Date | null {
  if (!canSendMail()) return null;
  return fromNow(reason === "requested" ? 10_000 : MINUTE);
}
