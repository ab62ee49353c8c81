import { EventEmitter } from "node:events";
import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { getRequestListener } from "@hono/node-server";
import compression from "compression";
import { dispatch } from "@/lib/api/dispatch";
import { problemResponse } from "@/lib/api/errors";
import { handleMcp } from "@/lib/mcp/handle";
import { handleInboxUpgrade } from "@/lib/notify/inbox-socket";
import { config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { handleUpgrade } from "@/lib/sync/server";
import { clientAddress } from "./client-address";
import { liveness, readiness } from "./health";
import { observeRequest, reportMetrics } from "./metrics";
import type { Pages } from "./pages";

type Handler = (request: IncomingMessage, response: ServerResponse) => Promise<void>;

const ADDRESS_HEADER = "x-planroom-address";

function fromFetch(answer: (request: Request) => Response | Promise<Response>): Handler {
  return getRequestListener(
    (request, { incoming, outgoing }) => {
      mendOnceDrain(outgoing as ServerResponse);
      // The request is made from the headers as they were sent, without the stamp.
      request.headers.set(ADDRESS_HEADER, String(incoming.headers[ADDRESS_HEADER]));
      return answer(request);
    },
    { overrideGlobalObjects: false, errorHandler: problemResponse },
  );
}

/** `compression` moves "drain" listeners to its own stream, where `once` fails to remove them. */
function mendOnceDrain(response: ServerResponse): void {
  const [drains, once] = [new EventEmitter(), response.once.bind(response)];
  response.on("drain", () => drains.emit("drain"));
  response.once = (type: string, listener: Parameters<EventEmitter["once"]>[1]) =>
    type === "drain" ? (drains.once(type, listener), response) : once(type, listener);
}

/** These skip Next, whose routing costs more than most of them do. */
const DIRECT: { area: string; path: RegExp; handle: Handler }[] = [
  // Apart from the rest, whose timings its long polls would drown.
  { area: "wait", path: /^\/api\/v1\/reviews\/[^/]+\/decision$/, handle: fromFetch(dispatch) },
  { area: "api", path: /^\/api\/v1(\/|$)/, handle: fromFetch(dispatch) },
  { area: "mcp", path: /^\/mcp\/?$/, handle: fromFetch(handleMcp) },
  { area: "health", path: /^\/api\/health\/?$/, handle: fromFetch(readiness) },
  { area: "health", path: /^\/api\/health\/live$/, handle: fromFetch(liveness) },
  { area: "metrics", path: /^\/api\/metrics$/, handle: fromFetch(reportMetrics) },
];

/** Pages, the API and the rooms' sockets, on one port. */
export function createHttpServer(pages: Pages): Server {
  const { PLANROOM_TRUSTED_PROXIES } = config();
  const compress = compression() as unknown as (
    ...args: [...Parameters<Handler>, () => void]
  ) => void;

  function stampAddress(request: IncomingMessage): void {
    request.headers[ADDRESS_HEADER] = clientAddress(request, PLANROOM_TRUSTED_PROXIES);
  }

  // Idle connections outlast a proxy's usual 60 seconds, or it would reuse one as it closes.
  return createServer({ keepAliveTimeout: 75_000 })
    .on("request", (request, response) => {
      stampAddress(request);
      const [pathname = ""] = request.url!.split("?", 1);
      const { area = "pages", handle = pages.handle } =
        DIRECT.find(({ path }) => path.test(pathname)) ?? {};
      observeRequest(area, response);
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
      if (handleUpgrade(request, socket, head) || handleInboxUpgrade(request, socket, head)) return;
      pages.upgrade(request, socket, head);
    });
}
