import { dispatch } from "@/lib/api/dispatch";
import { API_PREFIX, matchRoute } from "@/lib/api/match-route";
import { Problem } from "@/lib/model/problem";
import { expect } from "vitest";

/** Calls the API in this process. Every reply is checked against what its route declares. */
export function clientWith(credentials: Record<string, string> = {}) {
  async function request(method: string, path: string, body?: unknown, init: RequestInit = {}) {
    const url = new URL(`http://planroom.test${API_PREFIX}${path}`);
    const headers = { host: url.host, ...credentials, ...init.headers };
    const sent = init.body ?? JSON.stringify(body);
    const response = await dispatch(new Request(url, { ...init, method, headers, body: sent }));
    if (response.ok) await expectDeclared(method, url, response.clone());
    return response;
  }

  async function api(name: string, input: object = {}, init: RequestInit = {}) {
    const [method, pattern] = name.split(" ");
    const fields = JSON.parse(JSON.stringify(input));
    const path = pattern.replace(/:(\w+)/g, (_, field) => encodeURIComponent(fields[field]));
    const response =
      method === "GET" || init.body
        ? await request(method, `${path}?${new URLSearchParams(fields)}`, undefined, init)
        : await request(method, path, fields, init);

    const type = response.headers.get("content-type") ?? "";
    if (response.status === 204) return null;
    if (type.startsWith("text/")) return response.text();
    if (!type.startsWith("application/json")) return new Uint8Array(await response.arrayBuffer());
    const body = await response.json();
    if (!response.ok) throw new Problem(body.error.code, body.error.message);
    return body;
  }

  return { api, request };
}

async function expectDeclared(method: string, url: URL, response: Response) {
  const { name, route } = matchRoute(method, url);
  expect(route.statuses ?? [200], `the status of ${name}`).toContain(response.status);
  if (response.status === 204 || route.produces) return;
  const body = await response.json();
  // Parsing drops undeclared fields, so a reply that leaks one differs from its parse.
  expect(body, `the reply of ${name}`).toEqual(route.output.parse(body));
}
