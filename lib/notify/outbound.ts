/** Posts to an address that a user chose, without letting it reach the server's own network. */
import type { LookupAddress } from "node:dns";
import { lookup } from "node:dns/promises";
import http from "node:http";
import https from "node:https";
import ipaddr from "ipaddr.js";
import { Problem } from "@/lib/model/problem";
import { config } from "@/lib/runtime/config";

const TIME_LIMIT = 10_000;
const GLOBAL_IPV6 = ipaddr.parseCIDR("2000::/3");

export function isPublicAddress(text: string): boolean {
  const address = ipaddr.process(text);
  return address.range() === "unicast" && (address.kind() === "ipv4" || address.match(GLOBAL_IPV6));
}

/** Throws a `Problem` if any of the host's addresses is out of bounds. */
export async function allowedAddresses(url: URL): Promise<LookupAddress[]> {
  const addresses = await lookup(url.hostname.replace(/^\[|\]$/g, ""), { all: true });
  if (config().PLANROOM_WEBHOOK_ALLOW_PRIVATE) return addresses;
  if (addresses.every(({ address }) => isPublicAddress(address))) return addresses;
  throw new Problem(
    "invalid",
    `${url.hostname} is a private address. An operator can allow those with PLANROOM_WEBHOOK_ALLOW_PRIVATE=true.`,
  );
}

/** Connects only to the addresses that were checked, and follows no redirect. */
export async function postJson(url: URL, body: object): Promise<void> {
  const addresses = await allowedAddresses(url);
  const options = {
    method: "POST",
    headers: { "content-type": "application/json", "user-agent": "Planroom" },
    agent: false,
    autoSelectFamily: true,
    lookup: (_host, _options, done) => done(null, addresses),
    signal: AbortSignal.timeout(TIME_LIMIT),
  } satisfies http.RequestOptions & { autoSelectFamily: true };

  const status = await new Promise<number>((resolve, reject) => {
    const request = (url.protocol === "https:" ? https : http).request(url, options, (response) => {
      resolve(response.statusCode ?? 0);
      response.destroy();
    });
    request.on("error", reject).end(JSON.stringify(body));
  });
  if (status < 200 || status > 299) throw new Error(`It answered ${status}.`);
}
