import type { Actor } from "@/lib/access/actor";
import { authenticate, bearerToken } from "@/lib/access/authenticate";
import { addressOf, isSameOrigin } from "@/lib/access/origin";
import { countRequest } from "@/lib/access/rates";
import { Problem } from "@/lib/model/problem";

/** What every request passes first: the rates, the `Origin` check and authentication. */
export async function admit(request: Request, reviewId?: string): Promise<Actor | null> {
  const { headers } = request;
  countRequest("address", addressOf(headers));
  if (!isSameOrigin(headers))
    throw new Problem(
      "forbidden",
      "The request came from another site's page. Behind a proxy, set PLANROOM_URL to the public address.",
    );
  const actor = await authenticate(headers, reviewId);
  if (actor) countRequest("user", actor.kind === "guest" ? actor.guestId : actor.userId);
  return actor;
}

export function unauthenticated(request: Request): Problem {
  return new Problem(
    "unauthenticated",
    bearerToken(request.headers) === undefined
      ? "Sign in, or send a token as `Authorization: Bearer <token>`."
      : "The token is unknown or was revoked. Run `planroom login`, or make a new one in Settings.",
  );
}
