import { readdirSync, readFileSync } from "node:fs";
import { createCipheriv, randomBytes } from "node:crypto";
import { createServer } from "node:http";
import { deflateRawSync } from "node:zlib";

const folder = new URL("../fixtures/share-links/", import.meta.url);

/** Links that Plannotator made, each with its payload and the ranges that were selected. */
export const fixtures = readdirSync(folder).map((name) =>
  JSON.parse(readFileSync(new URL(name, folder), "utf8")),
);
export const hashFixtures = fixtures.filter((link) => !link.paste_reply);
export const fixture = (name) => fixtures.find((link) => link.name === name);

/** Written with Node's zlib, so that tests do not check the product's codec against itself. */
export const dataOf = (payload) => deflateRawSync(JSON.stringify(payload)).toString("base64url");
export const linkTo = (payload) => `https://share.plannotator.ai/#${dataOf(payload)}`;

export function encrypt(data) {
  const [key, iv] = [randomBytes(32), randomBytes(12)];
  const cipher = createCipheriv("aes-256-gcm", key, iv);
  const bytes = Buffer.concat([iv, cipher.update(data), cipher.final(), cipher.getAuthTag()]);
  return { key: key.toString("base64url"), data: bytes.toString("base64url") };
}

/** A paste service on loopback. A paste is its data, or a function that answers for it. */
export async function startPasteService(pastes = {}) {
  const requests = [];
  const server = createServer((request, response) => {
    requests.push(request.url);
    const paste = pastes[request.url.replace("/api/paste/", "")];
    if (typeof paste === "function") return paste(response);
    response.writeHead(paste ? 200 : 404, { "content-type": "application/json" });
    response.end(JSON.stringify(paste ? { data: paste } : { error: "Not found" }));
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  const origin = `http://127.0.0.1:${server.address().port}`;
  const paste = Buffer.from(origin).toString("base64url");
  return {
    origin,
    pastes,
    requests,
    link: (id, key?, base = "https://share.plannotator.ai") =>
      `${base}/p/${id}#${key ? `key=${key}&` : ""}paste=${paste}`,
    close() {
      server.closeAllConnections();
      server.close();
    },
  };
}
