import type { Actor } from "@/lib/access/actor";
import { admit, unauthenticated } from "./admit";
import { problemResponse } from "./errors";
import { idempotently } from "./idempotency";
import { jsonResponse } from "./json-response";
import { API_PREFIX, matchRoute } from "./match-route";
import { openApiDocument } from "./openapi";
import { gatherInput, readBody, validate } from "./read-input";
import type { Route, RouteContext } from "./route";

/** Answers a request to the HTTP API. It never throws, and needs nothing of Next. */
export async function dispatch(request: Request): Promise<Response> {
  try {
    const url = new URL(request.url);
    if (url.pathname === `${API_PREFIX}/openapi.json`) return Response.json(openApiDocument());
    const method = request.method === "HEAD" ? "GET" : request.method;
    const { route, path, params } = matchRoute(method, url);
    const actor = await admit(request, path.startsWith("/reviews/:id") ? params.id : undefined);
    if (!actor && !route.open) throw unauthenticated(request);

    const given = await gatherInput(route, request, url, params);
    const input = validate(route.input, given);
    const upload = route.consumes && (await readBody(request, route.consumes.limit));
    const run = (): Promise<Response> => respond(route, input, { actor, request, upload });
    const keyed = method === "POST" && actor && request.headers.get("idempotency-key");
    return await (keyed ? idempotently(request, { input: given, upload }, run) : run());
  } catch (error) {
    // A caller who hung up on a long poll is no failure, and reads no reply.
    return request.signal.aborted ? new Response(null, { status: 499 }) : problemResponse(error);
  }
}

async function respond(
  route: Route,
  input: unknown,
  context: Omit<RouteContext<Actor | null>, "reply">,
): Promise<Response> {
  const headers = new Headers({
    "cache-control": "no-store",
    "content-security-policy": "default-src 'none'; frame-ancestors 'none'; sandbox",
    "x-content-type-options": "nosniff",
  });
  const reply = { status: route.statuses?.[0] ?? 200, headers };
  const output = await route.run(input, { ...context, reply });

  if (reply.status === 204 || reply.status === 304) return new Response(null, reply);
  if (!route.produces) return jsonResponse(output, reply);
  const charset = typeof output === "string" ? "; charset=utf-8" : "";
  if (!headers.has("content-type")) headers.set("content-type", route.produces + charset);
  return new Response(output as BodyInit, reply);
}
