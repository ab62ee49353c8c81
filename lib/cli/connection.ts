import { setTimeout as sleep } from "node:timers/promises";
import { setFlagsFromString } from "node:v8";
import { type ApiClient, createClient } from "@/lib/api/client";
import { isProblem, Problem } from "@/lib/model/problem";
import { readCredentials } from "./credentials";
import { tell } from "./output";

export interface Connection {
  url: string;
  token: string;
  api: ApiClient;
}

const DEFAULT_URL = "http://127.0.0.1:3000";
const REPLY_TIMEOUT_MS = 90_000;
const RETRY_MS = 400;

/** Takes any page's address, with or without its scheme. */
export function serverOrigin(address: string): string {
  const scheme = /^(localhost|[\d.]+|\[.*\])(:|\/|$)/.test(address) ? "http" : "https";
  const url = URL.parse(address.includes("://") ? address : `${scheme}://${address}`);
  if (url && /^https?:$/.test(url.protocol)) return url.origin;
  throw new Problem("invalid", `"${address}" is not an address like https://plans.example.com.`);
}

/** A review's id, given as that or as its link. */
export function reviewId(idOrLink: string): string {
  return /\/r\/([\w-]+)/.exec(idOrLink)?.[1] ?? idOrLink.trim();
}

export async function connect(address = process.env.PLANROOM_URL): Promise<Connection> {
  const saved = await readCredentials();
  const url = serverOrigin(address?.trim() || saved.url || DEFAULT_URL);
  const token = process.env.PLANROOM_TOKEN?.trim() || saved.tokens[url];
  if (token) return { url, token, api: clientFor(url, token) };
  const advice = `Run \`planroom login ${address ? url : "<url>"}\`, or set PLANROOM_TOKEN.`;
  throw new Problem("unauthenticated", `You are not logged in. ${advice}`);
}

/** A client that never hangs, and whose failures say what to do. */
export function clientFor(url: string, token?: string): ApiClient {
  // Node would otherwise wait, at exit, for an optimised build of fetch's parser.
  setFlagsFromString("--no-wasm-dynamic-tiering");
  setFlagsFromString("--no-wasm-tier-up");
  const api = createClient(url, token);
  const unavailable = (what: string): Problem =>
    new Problem("unavailable", `${what} Check that it is running and that the address is right.`);

  return async (name, input, init) => {
    const signal = AbortSignal.timeout(REPLY_TIMEOUT_MS);
    const reply = await api(name, input, { signal, ...init }).catch((error: unknown) => {
      if (!isProblem(error)) throw unavailable(`Planroom at ${url} did not answer in full.`);
      throw error.code === "unavailable" ? unavailable(error.message) : error;
    });
    // A sign-in proxy or a captive portal answers every request with its own page.
    if (typeof reply === "string" && /^\s*<(!doctype|html)/i.test(reply)) {
      throw unavailable(`${url} answered with a web page, not as Planroom.`);
    }
    return reply;
  };
}

/** Repeats a call that is safe to repeat, while the server is away or busy. */
export async function retrying<T>(call: () => Promise<T>, forMs = Infinity): Promise<T> {
  const deadline = Date.now() + forMs;
  for (let attempt = 0; ; attempt++) {
    try {
      return await call();
    } catch (error) {
      const passing =
        isProblem(error) && ["unavailable", "internal", "rate-limited"].includes(error.code);
      if (!passing || Date.now() > deadline) throw error;
      if (attempt === 0 && forMs === Infinity) tell("Lost the server. Trying until it is back…");
      await sleep(RETRY_MS);
    }
  }
}
