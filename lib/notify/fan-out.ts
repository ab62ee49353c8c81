/** Turns events into notifications and webhook deliveries, each event once over all processes. */
import { fromNow, MINUTE } from "@/lib/access/lifetimes";
import { publish } from "@/lib/db/bus";
import { db } from "@/lib/db/client";
import type { Event, Prisma } from "@/lib/db/generated/client";
import { canSendMail } from "./mailer";
import type { Reason } from "./news";
import { recipientsOf } from "./recipients";

const BATCH = 100;
const WEBHOOK_EVENTS = ["review.requested", "round.decided"];

/** Returns whether there may be more to do. */
export async function fanOut(): Promise<boolean> {
  const events = await db().$queryRaw<Event[]>`
    SELECT * FROM "Event" WHERE notify ORDER BY id LIMIT ${BATCH}`;
  if (events.length === 0) return false;

  const notifications: Prisma.NotificationCreateManyInput[] = [];
  for (const event of events)
    for (const [userId, reason] of await recipientsOf(event)) {
      const { id: eventId, reviewId } = event;
      notifications.push({ userId, reviewId, eventId, reason, mailAt: mailTime(reason) });
    }

  const told = await db().$transaction(async (tx) => {
    const claimed = await tx.event.updateManyAndReturn({
      where: { id: { in: events.map(({ id }) => id) }, notify: true },
      data: { notify: false },
      select: { id: true },
    });
    const ids = claimed.map(({ id }) => id);
    // A channel's readers are not the named people of a restricted review.
    await tx.$executeRaw`
      INSERT INTO "WebhookDelivery" ("webhookId", "eventId")
      SELECT w.id, e.id FROM "Event" e
      JOIN "Review" r ON r.id = e."reviewId" AND NOT r.restricted
      JOIN "Webhook" w ON w."workspaceId" = r."workspaceId"
      WHERE e.id = ANY(${ids}) AND e.type = ANY(${WEBHOOK_EVENTS})`;
    const data = notifications.filter(({ eventId }) => ids.includes(BigInt(eventId)));
    await tx.notification.createMany({ data, skipDuplicates: true });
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
