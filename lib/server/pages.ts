import { readFileSync } from "node:fs";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { Duplex } from "node:stream";
import { format, stripVTControlCharacters } from "node:util";
import next from "next";
import { config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { packagePath } from "@/lib/runtime/paths";
import { builtAssets } from "./assets";
import { protectPage } from "./page-headers";

/** Whatever answers the requests that are not for the API or a room. */
export interface Pages {
  handle(request: IncomingMessage, response: ServerResponse): Promise<void>;
  upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void;
}

export async function startPages({ dev }: { dev: boolean }): Promise<Pages> {
  process.env.NEXT_TELEMETRY_DISABLED = "1";
  if (!dev) {
    useBuiltConfig();
    logConsole();
  }
  // Next takes over every upgrade of the server that it is given, so it gets one of its own.
  const httpServer = createServer();
  const app = next({ dev, dir: packagePath(), port: config().PORT, httpServer });
  await app.prepare();
  const render = app.getRequestHandler();
  const serveAsset = dev ? undefined : builtAssets(packagePath(".next/static"));
  return {
    async handle(request, response) {
      if (await serveAsset?.(request, response)) return;
      protectPage(request, response, { dev });
      await render(request, response);
    },
    upgrade(request, socket, head) {
      // Only hot reload uses a socket.
      if (!dev || !httpServer.emit("upgrade", request, socket, head)) socket.destroy();
    },
  };
}

/** As Next's standalone output does, so that serving needs no compiler for next.config.ts. */
function useBuiltConfig(): void {
  const manifest = readFileSync(packagePath(".next/required-server-files.json"), "utf8");
  const built = (JSON.parse(manifest) as { config: unknown }).config;
  process.env.__NEXT_PRIVATE_STANDALONE_CONFIG = JSON.stringify(built);
}

/** Next and next-auth report through the console, and the log is to hold only JSON lines. */
function logConsole(): void {
  const levels = { log: "debug", warn: "warn", error: "error" } as const;
  for (const method of ["log", "warn", "error"] as const) {
    console[method] = (...args) => log[levels[method]](stripVTControlCharacters(format(...args)));
  }
}
