import { parseCookie, stringifySetCookie } from "cookie";
import { isSecure } from "./origin";

type Purpose = "session" | "guest" | "invitation";

/** Browsers let no other host, not even a sibling domain, set a cookie with the prefix. */
export function cookieName(headers: Headers, purpose: Purpose): string {
  return `${isSecure(headers) ? "__Host-" : ""}planroom.${purpose}`;
}

export function readCookie(headers: Headers, purpose: Purpose): string | undefined {
  const cookies = parseCookie(headers.get("cookie") ?? "");
  // A proxy may tell us of https on pages and forget to on sockets.
  return cookies[`__Host-planroom.${purpose}`] ?? cookies[cookieName(headers, purpose)];
}

/** The `Set-Cookie` value with which to answer a request that had these headers. */
export function cookieFor(
  headers: Headers,
  purpose: Purpose,
  value: string,
  lifetime: number,
): string {
  return stringifySetCookie({
    name: cookieName(headers, purpose),
    value,
    httpOnly: true,
    sameSite: "lax",
    path: "/",
    secure: isSecure(headers),
    maxAge: lifetime / 1000,
  });
}
