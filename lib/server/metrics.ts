import type { ServerResponse } from "node:http";
import { collectDefaultMetrics, Gauge, Histogram, register } from "prom-client";
import { bearerToken } from "@/lib/access/authenticate";
import { hashSecret } from "@/lib/access/secrets";
import { pool } from "@/lib/db/client";
import { Problem } from "@/lib/model/problem";
import { config } from "@/lib/runtime/config";
import { log } from "@/lib/runtime/log";
import { taskPool } from "@/lib/runtime/offload";
import { countRooms } from "@/lib/sync/server";

const requestSeconds = new Histogram({
  name: "planroom_http_request_seconds",
  help: "Time to answer a request.",
  labelNames: ["area", "method", "status"],
  buckets: [0.005, 0.025, 0.1, 0.5, 2.5, 10],
});

function gauge(name: string, help: string, read: () => number): void {
  const metric: Gauge = new Gauge({ name, help, collect: () => metric.set(read()) });
}

export function startMetrics(): void {
  if (!config().PLANROOM_METRICS_TOKEN) return;
  collectDefaultMetrics();
  gauge("planroom_rooms", "Rooms in memory.", () => countRooms().rooms);
  gauge("planroom_sockets", "Sockets in rooms.", () => countRooms().sockets);
  gauge("planroom_database_connections", "Open connections.", () => pool().totalCount);
  gauge(
    "planroom_database_waiting",
    "Queries waiting for a connection.",
    () => pool().waitingCount,
  );
  gauge("planroom_tasks_waiting", "Tasks waiting for a thread.", () => taskPool().queueSize);
}

/** By area, not by path: a path may hold a secret, and has no end of values. */
export function observeRequest(area: string, response: ServerResponse): void {
  const stop = requestSeconds.startTimer();
  response.on("finish", () => {
    const labels = { area, method: response.req.method, status: response.statusCode };
    log.debug({ ...labels, seconds: stop(labels) }, "request");
  });
}

export async function reportMetrics(request: Request): Promise<Response> {
  const token = config().PLANROOM_METRICS_TOKEN;
  if (!token)
    throw new Problem("not-found", "Metrics are off until PLANROOM_METRICS_TOKEN is set.");
  if (hashSecret(bearerToken(request.headers) ?? "") !== hashSecret(token)) {
    throw new Problem("unauthenticated", "Send PLANROOM_METRICS_TOKEN as a bearer token.");
  }
  return new Response(await register.metrics(), {
    headers: { "content-type": register.contentType, "cache-control": "no-store" },
  });
}
