/** The typed client of the HTTP API, for pages and the CLI. It loads no server code. */
import type { z } from "zod";
import { Problem, type ProblemCode } from "@/lib/model/problem";
import type { Routes } from "./routes";

export type RouteName = keyof Routes;
export type InputOf<Name extends RouteName> = z.input<Routes[Name]["input"]>;
export type OutputOf<Name extends RouteName> = z.output<Routes[Name]["output"]>;

export type ApiClient = <Name extends RouteName>(
  name: Name,
  input: InputOf<Name>,
  init?: RequestInit,
) => Promise<OutputOf<Name>>;

/** With `init.body`, a file is sent and the input goes in the query. */
export function createClient(origin: string, token?: string): ApiClient {
  return async (name, input, init = {}) => {
    const [method, pattern] = (name as string).split(" ") as [string, string];
    const fields: Record<string, unknown> = { ...(input as object) };
    const path = pattern.replace(/:(\w+)/g, (_, field: string) => {
      const value = String(fields[field]);
      delete fields[field];
      return encodeURIComponent(value);
    });
    const sendsJson = method !== "GET" && !init.body;
    const headers = new Headers(init.headers);
    if (token) headers.set("authorization", `Bearer ${token}`);
    if (sendsJson) headers.set("content-type", "application/json");

    const response = await fetch(`${origin}/api/v1${path}${sendsJson ? "" : toQuery(fields)}`, {
      ...init,
      method,
      headers,
      body: sendsJson ? JSON.stringify(fields) : init.body,
    }).catch((error: unknown) => {
      if (init.signal?.aborted) throw error;
      throw new Problem("unavailable", `Planroom${origin && ` at ${origin}`} cannot be reached.`);
    });
    return (await readReply(response)) as OutputOf<typeof name>;
  };
}

export function toQuery(fields: object): string {
  const given = Object.entries(fields).filter(([, value]) => value !== undefined);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)])).toString();
  return query && `?${query}`;
}

async function readReply(response: Response): Promise<unknown> {
  const type = response.headers.get("content-type") ?? "";
  if (response.status === 204) return null;
  if (type.startsWith("application/json")) {
    const body: unknown = await response.json();
    if (response.ok) return body;
    const { error } = body as { error?: { code?: ProblemCode; message?: string } };
    if (error?.code && error.message) throw new Problem(error.code, error.message);
  }
  // Anything else that failed came from a proxy in front of the server.
  if (!response.ok) throw new Problem("unavailable", `The server answered ${response.status}.`);
  return type.startsWith("text/") ? response.text() : new Uint8Array(await response.arrayBuffer());
}

/** For pages: this origin, with the session cookie. */
export const api: ApiClient = createClient("");
