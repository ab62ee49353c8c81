import type { IncomingMessage } from "node:http";
import { expect, test } from "vitest";
import { clientAddress } from "./client-address";

test.each([
  [0, "198.51.100.7", "10.0.0.1"],
  [1, "198.51.100.7", "198.51.100.7"],
  [1, "203.0.113.9, 198.51.100.7", "198.51.100.7"],
  [2, "203.0.113.9, 198.51.100.7, 10.0.0.2", "198.51.100.7"],
  [1, undefined, "10.0.0.1"],
])("behind %i proxies, X-Forwarded-For: %s means %s", (proxies, forwarded, expected) => {
  const request = {
    headers: { "x-forwarded-for": forwarded },
    socket: { remoteAddress: "::ffff:10.0.0.1" },
  };
  expect(clientAddress(request as unknown as IncomingMessage, proxies)).toBe(expected);
});
