import { readFileSync } from "node:fs";
import { homedir } from "node:os";
import { expect, test } from "vitest";
import { parseConfig, VARIABLES } from "./config";

test("the defaults are safe, and an empty variable is an unset one", () => {
  const config = parseConfig({ PORT: "", DATABASE_URL: "", PLANROOM_URL: "" });
  expect(config).toMatchObject({
    PORT: 3000,
    HOST: "127.0.0.1",
    PLANROOM_DATA_DIR: `${homedir()}/.planroom`,
    PLANROOM_TRUSTED_PROXIES: 0,
    PLANROOM_WEBHOOK_ALLOW_PRIVATE: false,
  });
  expect(config.DATABASE_URL).toBeUndefined();
});

test("addresses become origins", () => {
  expect(
    parseConfig({
      PLANROOM_URL: "https://Plans.Example.com:443/",
      PLANROOM_PASTE_HOSTS: "http://127.0.0.1:9000/, https://paste.example.com",
    }),
  ).toMatchObject({
    PLANROOM_URL: "https://plans.example.com",
    PLANROOM_PASTE_HOSTS: ["http://127.0.0.1:9000", "https://paste.example.com"],
  });
});

test.each([
  [{ PORT: "http" }, "PORT must be a whole number from 1 to 65535."],
  [{ PORT: "70000" }, "PORT must be a whole number from 1 to 65535."],
  [{ PLANROOM_URL: "plans.example.com" }, "PLANROOM_URL must be an address"],
  [{ PLANROOM_URL: "https://example.com/plans" }, "PLANROOM_URL must have no path."],
  [{ PLANROOM_PASTE_HOSTS: "https://a.example,b" }, "PLANROOM_PASTE_HOSTS must be an address"],
  [{ PLANROOM_INIT_EMAIL: "a@example.com" }, "PLANROOM_INIT_EMAIL needs PLANROOM_INIT_PASSWORD."],
  [{ PLANROOM_INIT_TOKEN: "short" }, "PLANROOM_INIT_TOKEN must have 32 characters or more."],
  [{ AUTH_GITHUB_ID: "id" }, "AUTH_GITHUB_ID needs AUTH_GITHUB_SECRET."],
])("%o is refused by name", (env, message) => {
  expect(() => parseConfig(env)).toThrow(message);
});

test("every fault is told at once, without the values", () => {
  const parse = () => parseConfig({ PORT: "0", DATABASE_URL: "mysql://root:hunter2@db/plans" });
  expect(parse).toThrow(/^PORT .*\nDATABASE_URL .*$/);
  expect(parse).not.toThrow("hunter2");
});

test("the manual lists every variable", () => {
  const manual = readFileSync("docs/self-hosting.md", "utf8");
  expect(VARIABLES.filter((name) => !manual.includes(`\`${name}\``))).toEqual([]);
});
