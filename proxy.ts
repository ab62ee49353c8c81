import { type NextRequest, NextResponse } from "next/server";

/** Next reads the nonce from the request's copy of the policy, and puts it on its own scripts. */
export function proxy(request: NextRequest): NextResponse {
  const policy = contentSecurityPolicy(crypto.randomUUID());
  const headers = new Headers(request.headers);
  headers.set("content-security-policy", policy);
  return NextResponse.next({
    request: { headers },
    headers: {
      "content-security-policy": policy,
      "cross-origin-opener-policy": "same-origin",
      "referrer-policy": "same-origin",
      "x-content-type-options": "nosniff",
    },
  });
}

function contentSecurityPolicy(nonce: string): string {
  const debugging = process.env.NODE_ENV === "development" ? " 'unsafe-eval'" : "";
  return [
    "default-src 'self'",
    `script-src 'nonce-${nonce}' 'strict-dynamic'${debugging}`,
    // Mermaid, CodeMirror and the diff view write style elements and attributes.
    "style-src 'self' 'unsafe-inline'",
    // A plan's remote image gets its address only when the reader clicks on it.
    "img-src 'self' data: blob: https: http:",
    "worker-src 'self'",
    "frame-src 'none'",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'self'",
    "frame-ancestors 'none'",
  ].join("; ");
}

// Pages only. Next would buffer, and cut short, the body of any request that passed through here.
export const config = { matcher: "/((?!api/|mcp$|_next/static/).*)" };
