import { afterEach, expect, test, vi } from "vitest";
import { cookieFor, readCookie } from "./cookies";
import { isSameOrigin, originOf, reachOf } from "./origin";

afterEach(() => vi.unstubAllEnvs());

test.each([
  [{ host: "box.lan:3000" }, true],
  [{ host: "box.lan:3000", origin: "http://box.lan:3000" }, true],
  [{ host: "box.lan:3000", origin: "http://box.lan:4000" }, false],
  [{ host: "box.lan", origin: "http://sub.box.lan" }, false],
  [{ host: "box.lan", origin: "null" }, false],
  [{ host: "127.0.0.1:3000", origin: "https://plans.example.com" }, true],
])("%j is our own page: %s", (headers, expected) => {
  vi.stubEnv("PLANROOM_URL", "https://plans.example.com");
  expect(isSameOrigin(new Headers(headers))).toBe(expected);
});

test("links use the public address, else the one that the caller used", () => {
  const headers = new Headers({ host: "box.lan:3000" });
  expect(originOf(headers)).toBe("http://box.lan:3000");
  vi.stubEnv("PLANROOM_URL", "https://plans.example.com/");
  expect(originOf(headers)).toBe("https://plans.example.com");
});

test.each([
  ["127.0.0.1", "", "127.0.0.1:3000", "loopback"],
  ["127.0.0.1", "http://localhost:3000", "localhost:3000", "loopback"],
  ["127.0.0.1", "https://plans.example.com", "127.0.0.1:3000", "network"],
  ["0.0.0.0", "", "localhost:3000", "local-link"],
  ["0.0.0.0", "", "box.lan:3000", "network"],
])("HOST=%s PLANROOM_URL=%s, opened at %s: %s", (listen, url, host, reach) => {
  vi.stubEnv("HOST", listen);
  vi.stubEnv("PLANROOM_URL", url);
  expect(reachOf(new Headers({ host }))).toBe(reach);
});

test("behind https a cookie is secure, and one that another host could have set is ignored", () => {
  const plain = { host: "box.lan", cookie: "planroom.session=x" };
  const secure = new Headers({ ...plain, "x-forwarded-proto": "https" });
  expect(cookieFor(secure, "guest", "v", 1000)).toBe(
    "__Host-planroom.guest=v; Max-Age=1; Path=/; HttpOnly; Secure; SameSite=Lax",
  );
  expect(cookieFor(new Headers(plain), "guest", "v", 1000)).not.toContain("Secure");
  expect(readCookie(secure, "session")).toBeUndefined();
  expect(readCookie(new Headers(plain), "session")).toBe("x");
});
