import { z } from "zod";
import { Id, storableText } from "@/lib/model/fields";
import { markRead, readInbox } from "@/lib/notify/inbox";
import { REASONS } from "@/lib/notify/news";
import { addWebhook, listWebhooks, removeWebhook } from "@/lib/notify/webhooks";
import { route } from "../../route";
import { ById, Moment, noContent, Nothing } from "./shapes";

const ItemId = z.string().regex(/^\d{1,18}$/, "must be the id of an inbox item");

const WebhookUrl = storableText(2048).pipe(
  z.url({ protocol: /^https?$/, error: "must be an http or https address" }),
);

export const notificationRoutes = {
  "GET /inbox": route({
    summary: "List your notifications from all your workspaces, newest first",
    input: z.object({ cursor: ItemId.optional() }),
    output: z.object({
      items: z.array(
        z.object({
          id: ItemId,
          reason: z.enum(REASONS),
          at: Moment,
          read: z.boolean(),
          headline: z.string(),
          title: z.string(),
          text: z.string().optional(),
          path: z.string(),
        }),
      ),
      nextCursor: ItemId.nullable(),
    }),
    run: ({ cursor }, { actor }) => readInbox(actor, cursor),
  }),

  "POST /inbox/:id/read": route({
    summary: "Mark a notification as read, or it and all older ones",
    input: z.object({ id: ItemId, andOlder: z.boolean().optional() }),
    ...noContent,
    run: (input, { actor }) => markRead(actor, input),
  }),

  "GET /webhooks": route({
    summary:
      "List the workspace's webhooks. A webhook's path is a secret, so only its host is given",
    input: Nothing,
    output: z.object({
      webhooks: z.array(
        z.object({
          id: Id,
          host: z.string(),
          lastDeliveredAt: Moment.nullable(),
          lastError: z.string().nullable(),
        }),
      ),
    }),
    run: async (_, { actor }) => ({
      webhooks: (await listWebhooks(actor)).map(({ id, url, lastDeliveredAt, lastError }) => ({
        id,
        host: new URL(url).host,
        lastDeliveredAt: lastDeliveredAt?.toISOString() ?? null,
        lastError,
      })),
    }),
  }),

  "POST /webhooks": route({
    summary: "Add a webhook that hears of review requests and decisions",
    input: z.object({ url: WebhookUrl }),
    output: ById,
    statuses: [201],
    run: async ({ url }, { actor }) => ({ id: (await addWebhook(actor, url)).id }),
  }),

  "DELETE /webhooks/:id": route({
    summary: "Remove a webhook",
    input: ById,
    ...noContent,
    run: ({ id }, { actor }) => removeWebhook(actor, id),
  }),
};
