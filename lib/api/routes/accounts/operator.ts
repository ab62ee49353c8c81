import { z } from "zod";
import { setSignUpOpen } from "@/lib/access/accounts/sign-up";
import { Email, Name } from "@/lib/access/fields";
import { originOf } from "@/lib/access/origin";
import { makeResetLink } from "@/lib/access/password-reset";
import { createWorkspaceForOthers } from "@/lib/access/workspaces/workspaces";
import { route } from "../../route";
import { Link, noContent, toLink } from "./shapes";

export const operatorRoutes = {
  "PUT /server/sign-up": route({
    summary: "Open or close sign-up without an invitation",
    input: z.object({ open: z.boolean() }),
    ...noContent,
    run: ({ open }, { actor }) => setSignUpOpen(actor, open),
  }),

  "POST /server/workspaces": route({
    summary: "Create a workspace for another team, with an invitation for its first admin",
    input: z.object({ name: Name }),
    output: Link,
    statuses: [201],
    run: async ({ name }, { actor, request }) =>
      toLink(await createWorkspaceForOthers(actor, name), request),
  }),

  "POST /server/password-resets": route({
    summary: "Make a password-reset link for someone",
    input: z.object({ email: Email }),
    output: z.object({ url: z.string() }),
    statuses: [201],
    run: async ({ email }, { actor, request }) => ({
      url: await makeResetLink(actor, email, originOf(request.headers)),
    }),
  }),
};
