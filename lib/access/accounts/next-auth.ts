/**
 * next-auth runs the sign-in flows. Its session cookie holds a random secret in place of a JWT:
 * a sign-in needs a row anyway to be revocable, and then a copy of the database forges none.
 */
import NextAuth, { CredentialsSignin, type NextAuthConfig } from "next-auth";
import Credentials from "next-auth/providers/credentials";
import type { NextRequest } from "next/server";
import { z } from "zod";
import { secret } from "@/lib/db/settings";
import { isProblem } from "@/lib/model/problem";
import { config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { bySignIn } from "../authenticate";
import { cookieName, readCookie } from "../cookies";
import { Email, Password } from "../fields";
import { LIFETIMES } from "../lifetimes";
import { addressOf, isSecure, originOf } from "../origin";
import { hashSecret } from "../secrets";
import { checkPassword } from "./check-password";
import { signInThroughProvider } from "./provider-sign-in";
import { oauthProviders, vouchedBy } from "./providers";
import { endSignIns, startSignIn } from "./sign-ins";

class Throttled extends CredentialsSignin {
  override code = "throttled";
}

const PasswordForm = z.object({ email: Email, password: Password });

export async function runNextAuth(request: Request, body: Buffer): Promise<Response> {
  const { method, headers } = request;
  // Next gives every request the host `localhost`, which is where next-auth would redirect to.
  const { pathname, search } = new URL(request.url);
  const addressed = new Request(originOf(headers) + pathname + search, {
    method,
    headers,
    body: method === "POST" ? body.toString() : null,
  });
  const { handlers } = NextAuth(await configFor(headers));
  return handlers.POST(addressed as NextRequest);
}

async function configFor(headers: Headers): Promise<NextAuthConfig> {
  const session = readCookie(headers, "session");
  let userId: string | undefined;

  const password = Credentials({
    async authorize(form) {
      const { data } = PasswordForm.safeParse(form);
      if (!data) return null;
      const user = await checkPassword(data, addressOf(headers)).catch((error: unknown) => {
        throw isProblem(error) ? new Throttled() : error;
      });
      userId = user?.id;
      return user && { id: user.id };
    },
  });

  return {
    secret: config().AUTH_SECRET ?? (await secret("auth")),
    trustHost: true,
    useSecureCookies: isSecure(headers),
    cookies: { sessionToken: { name: cookieName(headers, "session") } },
    session: { strategy: "jwt", maxAge: LIFETIMES.signIn / 1000 },
    jwt: {
      encode: ({ token }) => String(token?.secret),
      decode: ({ token }) => ({ secret: token }),
    },
    pages: { signIn: "/login", error: "/login" },
    providers: [password, ...oauthProviders()],
    logger: {
      error(error) {
        if (error instanceof CredentialsSignin) return;
        // The error's other fields can hold a provider's tokens.
        const { err } = (error.cause ?? {}) as { err?: Error };
        log.warn({ reason: (err ?? error).message }, "a sign-in failed");
      },
    },
    callbacks: {
      async signIn({ account, profile }) {
        if (!account || !profile) return true;
        const current = session ? await bySignIn(session) : null;
        const result = await signInThroughProvider(await vouchedBy(account, profile), {
          userId: current?.userId,
          invitation: readCookie(headers, "invitation"),
        });
        if ("refused" in result)
          return `${current ? "/settings/profile" : "/login"}?error=${result.refused}`;
        userId = result.userId;
        return true;
      },
      async jwt({ token }) {
        if (!userId) {
          const user = await bySignIn(String(token.secret));
          return user && { ...token, name: user.name };
        }
        if (session) await endSignIns({ secretHash: hashSecret(session) });
        return { secret: await startSignIn(userId, headers) };
      },
    },
    events: {
      async signOut() {
        if (session) await endSignIns({ secretHash: hashSecret(session) });
      },
    },
  };
}
