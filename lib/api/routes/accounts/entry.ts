/** The ways to get an account, or back into one. Signing in itself is next-auth's. */
import { z } from "zod";
import { signUp } from "@/lib/access/accounts/sign-up";
import { setUp } from "@/lib/access/bootstrap";
import { Email, NewAccount, NewPassword, Secret } from "@/lib/access/fields";
import { addressOf } from "@/lib/access/origin";
import { requestReset, resetPassword } from "@/lib/access/password-reset";
import { openRoute } from "../../route";
import { noContent } from "./shapes";

export const entryRoutes = {
  "POST /setup": openRoute({
    summary: "Create the first account, with the secret of the set-up link",
    input: NewAccount.extend({ secret: Secret }),
    ...noContent,
    run: setUp,
  }),

  "POST /sign-up": openRoute({
    summary: "Create an account and a workspace, if an operator has opened sign-up",
    input: NewAccount,
    ...noContent,
    run: (account, { request }) => signUp(account, addressOf(request.headers)),
  }),

  "POST /password-resets": openRoute({
    summary: "E-mail a reset link, if the address has an account",
    input: z.object({ email: Email }),
    ...noContent,
    run: ({ email }, { request }) => requestReset(email, addressOf(request.headers)),
  }),

  "POST /password-resets/use": openRoute({
    summary: "Choose a new password with the secret of a reset link",
    input: z.object({ secret: Secret, password: NewPassword }),
    output: z.object({ email: z.string() }),
    run: async ({ secret, password }) => ({ email: await resetPassword(secret, password) }),
  }),
};
