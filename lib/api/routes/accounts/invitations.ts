import { z } from "zod";
import { cookieFor } from "@/lib/access/cookies";
import { NewAccount, RoleName, Secret } from "@/lib/access/fields";
import { LIFETIMES } from "@/lib/access/lifetimes";
import { addressOf } from "@/lib/access/origin";
import {
  createInvitation,
  listInvitations,
  revokeInvitation,
} from "@/lib/access/workspaces/invitations";
import {
  acceptInvitation,
  joinWithPassword,
  previewInvitation,
} from "@/lib/access/workspaces/join";
import { Id } from "@/lib/model/fields";
import { openRoute, route } from "../../route";
import { ById, Days, Link, Moment, noContent, Nothing, toLink } from "./shapes";

const BySecret = z.object({ secret: Secret });

export const invitationRoutes = {
  "POST /invitations": route({
    summary: "Make a link that admits one person to the workspace, or several if reusable",
    input: z.object({
      role: RoleName.default("member"),
      reusable: z.boolean().default(false),
      days: Days.default(7),
    }),
    output: Link,
    statuses: [201],
    run: async (terms, { actor, request }) => toLink(await createInvitation(actor, terms), request),
  }),

  "GET /invitations": route({
    summary: "List the invitations that can still be used",
    input: Nothing,
    output: z.object({
      invitations: z.array(
        z.object({ id: Id, role: RoleName, reusable: z.boolean(), expiresAt: Moment }),
      ),
    }),
    run: async (_, { actor }) => ({
      invitations: (await listInvitations(actor)).map(({ id, role, reusable, expiresAt }) => ({
        id,
        role,
        reusable,
        expiresAt: expiresAt.toISOString(),
      })),
    }),
  }),

  "DELETE /invitations/:id": route({
    summary: "Revoke an invitation",
    input: ById,
    ...noContent,
    run: ({ id }, { actor }) => revokeInvitation(actor, id),
  }),

  "POST /invitations/preview": openRoute({
    summary: "Say what an invitation is for",
    input: BySecret,
    output: z.object({ workspace: z.string(), role: RoleName }),
    async run({ secret }, { request, reply }) {
      const preview = await previewInvitation(secret);
      // It waits there in case the person leaves to sign in through a provider.
      const cookie = cookieFor(request.headers, "invitation", secret, LIFETIMES.invitationCookie);
      reply.headers.set("set-cookie", cookie);
      return preview;
    },
  }),

  "POST /invitations/join": openRoute({
    summary: "Use an invitation with a new account",
    input: NewAccount.extend(BySecret.shape),
    ...noContent,
    run: (input, { request }) => joinWithPassword(input, addressOf(request.headers)),
  }),

  "POST /invitations/accept": route({
    summary: "Use an invitation with the account that is signed in",
    input: BySecret,
    output: ById.describe("The workspace"),
    run: async ({ secret }, { actor }) => ({ id: await acceptInvitation(actor, secret) }),
  }),
};
