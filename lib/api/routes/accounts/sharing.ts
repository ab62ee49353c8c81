import { z } from "zod";
import { cookieFor, readCookie } from "@/lib/access/cookies";
import { Name, Secret } from "@/lib/access/fields";
import { LIFETIMES } from "@/lib/access/lifetimes";
import { addressOf } from "@/lib/access/origin";
import { createGuestLink, listGuestLinks, revokeGuestLink } from "@/lib/access/sharing/guest-links";
import { enterAsGuest, previewGuestLink } from "@/lib/access/sharing/guests";
import { readRestriction, setRestriction } from "@/lib/access/sharing/restriction";
import { Id } from "@/lib/model/fields";
import { openRoute, route } from "../../route";
import { ById, Days, Link, Moment, noContent, toLink } from "./shapes";

export const sharingRoutes = {
  "GET /reviews/:id/access": route({
    summary: "Say whether a review is restricted, and to whom",
    input: ById,
    output: z.object({
      workspaceId: Id,
      restricted: z.boolean(),
      people: z.array(
        z.object({
          id: Id,
          name: z.string(),
          email: z.string(),
          owner: z.boolean(),
          granted: z.boolean(),
        }),
      ),
    }),
    run: ({ id }, { actor }) => readRestriction(actor, id),
  }),

  "PUT /reviews/:id/access": route({
    summary: "Restrict a review to named people, or open it to its workspace",
    input: ById.extend({ restricted: z.boolean(), userIds: z.array(Id).max(1000).default([]) }),
    ...noContent,
    run: (input, { actor }) => setRestriction(actor, input),
  }),

  "POST /reviews/:id/guest-links": route({
    summary: "Make a link that opens this review to people with no account",
    input: ById.extend({ canComment: z.boolean().default(false), days: Days.default(7) }),
    output: Link,
    statuses: [201],
    run: async (input, { actor, request }) => toLink(await createGuestLink(actor, input), request),
  }),

  "GET /reviews/:id/guest-links": route({
    summary: "List a review's guest links, and who has used each",
    input: ById,
    output: z.object({
      links: z.array(
        z.object({
          id: Id,
          canComment: z.boolean(),
          expiresAt: Moment,
          guests: z.array(z.string()),
        }),
      ),
    }),
    run: async ({ id }, { actor }) => ({
      links: (await listGuestLinks(actor, id)).map((link) => ({
        id: link.id,
        canComment: link.canComment,
        expiresAt: link.expiresAt.toISOString(),
        guests: link.guests.map(({ name }) => name),
      })),
    }),
  }),

  "DELETE /reviews/:id/guest-links/:linkId": route({
    summary: "Revoke a guest link. Its guests' notes stay",
    input: ById.extend({ linkId: Id }),
    ...noContent,
    run: ({ id, linkId }, { actor }) => revokeGuestLink(actor, id, linkId),
  }),

  "POST /guests/preview": openRoute({
    summary: "Say what a guest link opens",
    input: z.object({ secret: Secret }),
    output: z.object({
      reviewId: Id,
      title: z.string(),
      canComment: z.boolean(),
      knownAs: z.string().nullable(),
      member: z.boolean(),
    }),
    run: ({ secret }, { actor, request }) =>
      previewGuestLink(secret, actor, readCookie(request.headers, "guest")),
  }),

  "POST /guests": openRoute({
    summary: "Enter a review through a guest link. The reply sets the guest's cookie",
    input: z.object({ secret: Secret, name: Name }),
    output: z.object({ reviewId: Id }),
    async run(input, { request: { headers }, reply }) {
      const from = { browser: readCookie(headers, "guest"), address: addressOf(headers) };
      const { reviewId, browser } = await enterAsGuest(input, from);
      reply.headers.set("set-cookie", cookieFor(headers, "guest", browser, LIFETIMES.guestCookie));
      return { reviewId };
    },
  }),
};
