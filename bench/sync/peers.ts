import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, existsSync, mkdirSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import * as Y from "yjs";
import { randomId } from "@/lib/model/id";
import { freePort } from "@/test/support/free-port";
import { createStorage } from "@/test/support/storage";
import { clientOf, socketClass, stockClient, type Target } from "./target";

const FOLDER = join(import.meta.dirname, "../peers/sync");
const PACKAGES = [
  "@hocuspocus/server@4.11.0",
  "@hocuspocus/provider@4.11.0",
  "@hocuspocus/extension-database@4.11.0",
  "@y/websocket-server@0.1.1", // Later ones store nothing, and need a pre-release of Yjs 14.
];

/** Without their peer dependencies, so that they use the same Yjs as Planroom. */
function install(): void {
  if (existsSync(join(FOLDER, "node_modules"))) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(join(FOLDER, "package.json"), "{}");
  execFileSync("npm", ["install", "--legacy-peer-deps", ...PACKAGES], { cwd: FOLDER });
}

async function startPeer(postgresUrl: string, script: string, env) {
  const storage = await createStorage(postgresUrl);
  const PORT = String(await freePort());
  const child = spawn(process.execPath, [script], {
    cwd: FOLDER,
    env: { ...storage.env, YPERSISTENCE: storage.env.PLANROOM_DATA_DIR, PORT, ...env },
    stdio: ["ignore", "pipe", "inherit"],
  });
  process.on("exit", () => child.kill("SIGKILL"));
  await new Promise((resolve) => {
    child.stdout.on("data", (text) => text.includes("running") && resolve(text));
  });
  return {
    url: `ws://127.0.0.1:${PORT}`,
    pid: child.pid!,
    createRoom: async () => randomId(),
    async close() {
      child.kill("SIGKILL");
      await once(child, "close");
      await storage.remove();
    },
  };
}

export async function startYWebsocket(postgresUrl: string): Promise<Target> {
  install();
  const script = "node_modules/@y/websocket-server/src/server.js";
  const peer = await startPeer(postgresUrl, script, { HOST: "127.0.0.1" });
  return {
    ...peer,
    join: (room, person, tap) =>
      stockClient(peer.url, room, `person-${person}`, new Y.Doc(), socketClass({}, tap)),
  };
}

export async function startHocuspocus(postgresUrl: string, flushDelay?: number): Promise<Target> {
  install();
  copyFileSync(join(import.meta.dirname, "hocuspocus-server.js"), join(FOLDER, "server.mjs"));
  const peer = await startPeer(postgresUrl, "server.mjs", { FLUSH_DELAY: flushDelay });
  const commonJs = createRequire(`${FOLDER}/`).resolve("@hocuspocus/provider");
  const { HocuspocusProvider } = await import(commonJs.replace(/\.cjs$/, ".esm.js"));
  return {
    ...peer,
    async join(name, person, tap) {
      const document = new Y.Doc();
      const WebSocketPolyfill = socketClass({}, tap);
      const provider = new HocuspocusProvider({ url: peer.url, name, document, WebSocketPolyfill });
      await new Promise((resolve) => provider.on("synced", resolve));
      return clientOf(`person-${person}`, document, provider);
    },
  };
}
