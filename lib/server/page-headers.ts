import { randomUUID } from "node:crypto";
import type { IncomingMessage, ServerResponse } from "node:http";

const POLICY = "content-security-policy";

/** Next reads the nonce from the request's copy of the policy, and puts it on its own scripts. */
export function protectPage(
  request: IncomingMessage,
  response: ServerResponse,
  { dev }: { dev: boolean },
): void {
  request.headers[POLICY] = [
    "default-src 'self'",
    `script-src 'nonce-${randomUUID()}' 'strict-dynamic'${dev ? " 'unsafe-eval'" : ""}`,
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
  response
    .setHeader(POLICY, request.headers[POLICY])
    .setHeader("cross-origin-opener-policy", "same-origin")
    .setHeader("referrer-policy", "same-origin")
    .setHeader("x-content-type-options", "nosniff");
}
