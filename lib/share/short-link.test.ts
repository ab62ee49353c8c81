import { afterAll, expect, test } from "vitest";
import { dataOf, encrypt, fixture, startPasteService } from "@/test/support/share-links";
import { loadPayload } from "./short-link";

const { url, paste_reply, payload } = fixture("short-link");
const key = /key=([\w-]+)/.exec(url)[1];
const redirect = (location) => (response) => response.writeHead(302, { location }).end();

const other = await startPasteService({ elsewhere: dataOf(payload) });
const service = await startPasteService({
  encrypted: paste_reply.data,
  plainOne: dataOf(payload),
  movedOn: redirect("/api/paste/plainOne"),
  movedOff: redirect(`${other.origin}/api/paste/elsewhere`),
  circular: redirect("/api/paste/circular"),
  stalls: (response) => response.write('{"data":"'),
  tooLarge: "A".repeat(6 * 2 ** 20),
  broken: (response) => response.writeHead(500).end(),
  webPage: (response) => response.end("<html>"),
});
afterAll(() => [service, other].forEach((server) => server.close()));

const load = (link, timeoutMs?) => loadPayload(link, { pasteHosts: [service.origin], timeoutMs });

test("reads Plannotator's encrypted paste, and a plain one", async () => {
  expect(await load(service.link("encrypted", key))).toEqual(payload);
  expect(await load(service.link("plainOne"))).toEqual(payload);
  expect(await load(service.link("movedOn"))).toEqual(payload);
  expect(service.requests.join()).not.toContain(key);
});

test.each([
  ["expired", key, /expired/],
  ["encrypted", encrypt("x").key, /key .* is wrong/],
  ["encrypted", key.slice(0, 20), /wrong or cut short/],
  ["encrypted", undefined, /lost its key/],
  ["tooLarge", key, /limit of 5 MiB/],
  ["broken", key, /status 500/],
  ["circular", key, /status 302/],
  ["webPage", key, /other than a paste/],
])("names what is wrong with %s", async (id, withKey, message) => {
  await expect(load(service.link(id, withKey))).rejects.toThrow(message);
});

test("gives up on a service that stalls", async () => {
  await expect(load(service.link("stalls", key), 200)).rejects.toThrow(/timed out/);
});

test("says so when the paste is an HTML share", async () => {
  const paste = encrypt(dataOf({ p: "", a: [], h: "<p>Hi</p>", r: "html" }));
  service.pastes.htmlShare = paste.data;
  await expect(load(service.link("htmlShare", paste.key))).rejects.toThrow(/HTML page/);
});

test("never asks a host that is not allowed, even after a redirect", async () => {
  await expect(load(other.link("elsewhere"))).rejects.toThrow(/PLANROOM_PASTE_HOSTS/);
  await expect(load(service.link("movedOff"))).rejects.toThrow(`redirected to ${other.origin}`);
  const disguised = Buffer.from(other.origin.replace("//", `//${service.origin.slice(7)}@`));
  const link = `https://x.test/p/elsewhere#paste=${disguised.toString("base64url")}`;
  await expect(load(link)).rejects.toThrow(/no web address/);
  expect(other.requests).toEqual([]);
});
