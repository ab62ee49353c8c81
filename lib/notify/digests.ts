/** E-mails each person all their unread notifications at once, when the first of them is due. */
import sql from "sql-template-tag";
import { db } from "@/lib/db/client";
import { query } from "@/lib/db/query";
import { messageOf } from "@/lib/model/problem";
import { publicUrl } from "@/lib/runtime/address";
import { log } from "@/lib/runtime/log";
import { MAX_ATTEMPTS, retryTimeSql } from "./backoff";
import { type InboxItem, readItems } from "./inbox";
import { canSendMail, type Mail, sendMail } from "./mailer";

const ITEMS_SHOWN = 30;

/** Returns whether there may be more to do. */
export async function sendDigest(): Promise<boolean> {
  if (!canSendMail()) return false;
  const claimed = await query<{ id: string; userId: string }>(sql`
    UPDATE "Notification"
    SET "mailAt" = ${retryTimeSql(sql`"mailAttempts" + 1`)}, "mailAttempts" = "mailAttempts" + 1
    WHERE "userId" = (SELECT "userId" FROM "Notification" WHERE "mailAt" <= now() LIMIT 1)
      AND ("mailAt" <= now() OR ("mailAt" IS NOT NULL AND "mailAttempts" = 0))
    RETURNING id, "userId"`);
  if (!claimed[0]) return false;

  const ids = claimed.map(({ id }) => id);
  const sent = await mailItems(claimed[0].userId, ids).then(
    () => true,
    (error: unknown) => void log.warn({ reason: messageOf(error) }, "an e-mail was not sent"),
  );
  await query(sql`
    UPDATE "Notification" SET "mailAt" = NULL
    WHERE id = ANY(${ids}) AND "mailAttempts" >= ${sent ? 0 : MAX_ATTEMPTS}`);
  return true;
}

async function mailItems(userId: string, ids: string[]): Promise<void> {
  const user = await db().User.firstOrThrow({ id: userId });
  if (!user.emailNotifications) return;
  const items = await readItems(userId, sql`n.id = ANY(${ids})`);
  if (items.length > 0) await sendMail({ to: user.email, ...compose(items.reverse()) });
}

function compose(items: InboxItem[]): Omit<Mail, "to"> {
  const origin = publicUrl();
  const unsubscribe = `${origin}/settings/profile`;
  const sentence = ({ headline, title }: InboxItem): string => `${headline} “${title}”`;
  const paragraphs = items
    .slice(0, ITEMS_SHOWN)
    .map((item) =>
      [sentence(item), item.text?.replace(/^/gm, "> "), origin + item.path]
        .filter(Boolean)
        .join("\n"),
    );
  if (items.length > ITEMS_SHOWN) paragraphs.push(`The rest are in your inbox: ${origin}/inbox`);
  return {
    subject: sentence(items[0]!) + (items.length > 1 ? `, and ${items.length - 1} more` : ""),
    text: [...paragraphs, `-- \nTo stop these e-mails: ${unsubscribe}`].join("\n\n"),
    unsubscribe,
  };
}
