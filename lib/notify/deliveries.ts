/** Sends what webhooks are owed, in the form that Slack's incoming webhooks take. */
import sql from "sql-template-tag";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { messageOf } from "@/lib/model/problem";
import { publicUrl } from "@/lib/runtime/address";
import { MAX_ATTEMPTS, retryTimeSql } from "./backoff";
import { headline, nameOf, type News, pathOf, readNews } from "./news";
import { postJson } from "./outbound";

interface Claimed {
  webhookId: string;
  eventId: string;
  attempts: number;
  url: string;
}

/** Returns whether there may be more to do. */
export async function deliverWebhooks(): Promise<boolean> {
  // One delivery a webhook at a time: they arrive in order, and a slow one holds up no other.
  const claimed = await query<Claimed>(sql`
    UPDATE "WebhookDelivery" d
    SET "dueAt" = ${retryTimeSql(sql`d.attempts`)}, attempts = d.attempts + 1
    FROM "Webhook" w
    WHERE w.id = d."webhookId" AND d."dueAt" <= now() AND (d."webhookId", d."eventId") IN (
      SELECT "webhookId", min("eventId") FROM "WebhookDelivery" WHERE "dueAt" <= now()
      GROUP BY 1 LIMIT 50)
    RETURNING d.*, w.url`);
  if (claimed.length === 0) return false;
  const news = await readNews(claimed.map(({ eventId }) => eventId));
  await Promise.all(claimed.map((delivery) => deliver(delivery, news.get(delivery.eventId))));
  return true;
}

/** `news` is missing if the review has been deleted for good since. */
async function deliver(delivery: Claimed, news: News | undefined): Promise<void> {
  const { webhookId, eventId, attempts, url } = delivery;
  let failure: string | undefined;
  if (news) {
    await postJson(new URL(url), { text: slackText(news) }).catch((error: unknown) => {
      failure = messageOf(error) || "It could not be reached.";
    });
    await db()
      .Webhook.where({ id: webhookId })
      .updateAndCount(
        failure ? { lastError: failure } : { lastError: null, lastDeliveredAt: new Date() },
      );
  }
  if (!failure || attempts >= MAX_ATTEMPTS)
    await db()
      .WebhookDelivery.where({ webhookId, eventId: BigInt(eventId) })
      .deleteAndCount();
}

function slackText(news: News): string {
  const names = news.detail.reviewers?.map(({ name }) => name);
  const sentence = names
    ? `${nameOf(news)} asked ${new Intl.ListFormat("en-GB").format(names)} to review`
    : headline(news, "decision");
  return `${escapeSlack(sentence)} <${publicUrl()}${pathOf(news)}|${escapeSlack(news.title)}>`;
}

/** Otherwise a title such as `<!channel>` would be a command. */
function escapeSlack(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}
