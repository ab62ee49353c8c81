import { unescape } from "node:querystring";
import { Problem } from "@/lib/model/problem";
import type { Route } from "./route";
import { routes } from "./routes";

export const API_PREFIX = "/api/v1";

export interface RouteEntry {
  name: string;
  method: string;
  path: string;
  route: Route;
}

export const routeTable: RouteEntry[] = Object.entries<Route>(routes).map(([name, route]) => {
  const [method, path] = name.split(" ") as [string, string];
  return { name, method, path, route };
});

/** Fewest parameters first, so that `/reviews/bin` is not taken for `/reviews/:id`. */
const patterns = routeTable
  .toSorted((a, b) => a.path.split(":").length - b.path.split(":").length)
  .map((entry) => ({
    entry,
    pattern: new RegExp(`^${API_PREFIX}${entry.path.replace(/:(\w+)/g, "(?<$1>[^/]+)")}/?$`),
  }));

export function matchRoute(
  method: string,
  { pathname, search }: URL,
): RouteEntry & { params: Record<string, string> } {
  if ((pathname + search).includes("%00"))
    throw new Problem("invalid", "The address holds a NUL character.");
  const onPath = patterns.filter(({ pattern }) => pattern.test(pathname));
  const found = onPath.find(({ entry }) => entry.method === method);
  if (!found) {
    const hint = onPath.length
      ? `That path takes ${onPath.map(({ entry }) => entry.method).join(", ")}.`
      : `${API_PREFIX}/openapi.json lists the routes.`;
    throw new Problem("not-found", `There is no route ${method} ${pathname}. ${hint}`);
  }
  const groups = Object.entries(found.pattern.exec(pathname)?.groups ?? {});
  const params = Object.fromEntries(groups.map(([name, value]) => [name, unescape(value)]));
  return { ...found.entry, params };
}
