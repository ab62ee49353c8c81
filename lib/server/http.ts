import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import compression from "compression";
import { dispatch } from "@/lib/api/dispatch";
import { problemResponse } from "@/lib/api/errors";
import { config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { handleUpgrade } from "@/lib/sync/server";
import { clientAddress } from "./client-address";
import { liveness, readiness } from "./health";
import type { Pages } from "./pages";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

function fromFetch(answer: (request: Request) => Response | Promise<Response>): Handler {
  return getRequestListener(answer, {
    overrideGlobalObjects: false,
    errorHandler: problemResponse,
  });
}

/** These skip Next, whose routing costs more than most of them do. */
const DIRECT: [RegExp, Handler][] = [
  [/^\/api\/v1\//, fromFetch(dispatch)],
  [/^\/api\/health\/?(\?|$)/, fromFetch(readiness)],
  [/^\/api\/health\/live(\?|$)/, fromFetch(liveness)],
];

/** Pages, the API and the rooms' sockets, on one port. */
export function createHttpServer(pages: Pages): Server {
  const { PLANROOM_TRUSTED_PROXIES } = config();
  const compress = compression() as unknown as (...args: [...Parameters<Handler>, () => void]) => void;

  function stampAddress(request: IncomingMessage): void {
    request.headers["x-planroom-address"] = clientAddress(request, PLANROOM_TRUSTED_PROXIES);
  }

  // Idle connections outlast a proxy's usual 60 seconds, or it would reuse one as it closes.
  return createServer({ keepAliveTimeout: 75_000 })
    .on("request", (request, response) => {
      stampAddress(request);
      const handle = DIRECT.find(([path]) => path.test(request.url!))?.[1] ?? pages.handle;
      compress(request, response, () => {
        handle(request, response).catch((err: unknown) => {
          log.error({ err }, "a request failed");
          response.destroy();
        });
      });
    })
    .on("upgrade", (request, socket, head) => {
      stampAddress(request);
      socket.on("error", () => socket.destroy());
      if (!handleUpgrade(request, socket, head)) pages.upgrade(request, socket, head);
    });
}
