/** Carries the bus between processes, over one LISTEN/NOTIFY connection each. */
import { randomBytes } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import pg from "pg";
import { messageOf, Problem } from "@/lib/model/problem";
import { log } from "@/lib/runtime/log";
import { bus, deliver, RECONNECT_TOPIC } from "./bus";

type Message = [topic: string, payload: string];

export const LISTENER_NAME = "planroom-listener";
/** Postgres refuses a notification of 8,000 bytes. */
const PIECES = /.{1,7900}/g;
const HEARTBEAT_MS = 5000;
const RETRY_MS = 500;

/** Resolves once listening, with a function that sends what is queued and stops. */
export async function startRelay(connectionString: string): Promise<() => Promise<void>> {
  await checkListening(connectionString).catch((error: unknown) => {
    throw new Problem(
      "unavailable",
      `DATABASE_LISTEN_URL must be a direct connection to Postgres: ${messageOf(error)}`,
    );
  });
  let link = await connect(connectionString);
  let stopped = false;

  async function reconnectForEver(): Promise<void> {
    while (!stopped) {
      const err = await link.lost;
      if (!stopped) await sleep(RETRY_MS);
      if (stopped) return;
      const next = await connect(connectionString).catch(() => undefined);
      if (!next) continue;
      if (stopped) return next.close();
      link = next;
      log.warn({ err }, "listening to the other processes again, after a lost connection");
      deliver(RECONNECT_TOPIC, "");
    }
  }

  void reconnectForEver();
  bus.relay = (topic, payload) => link.send([topic, payload]);
  return async () => {
    stopped = true;
    bus.relay = undefined;
    await link.close();
  };
}

/** A pooler in transaction mode accepts LISTEN, and then drops every notification in silence. */
async function checkListening(connectionString: string): Promise<void> {
  const options = { connectionString, connectionTimeoutMillis: 3 * HEARTBEAT_MS };
  const [listener, sender] = [new pg.Client(options), new pg.Client(options)];
  const channel = `planroom_check_${randomBytes(6).toString("hex")}`;
  let heard = false;
  listener.on("notification", () => (heard = true));
  try {
    for (const client of [listener, sender]) await client.on("error", () => {}).connect();
    await listener.query(`LISTEN ${channel}`);
    await sender.query(`NOTIFY ${channel}`);
    // Postgres hands over what is pending before it answers.
    await listener.query("SELECT 1");
  } finally {
    await Promise.all([listener.end(), sender.end()]);
  }
  if (!heard)
    throw new Error("notifications do not arrive, as behind a pooler in transaction mode.");
}

interface Link {
  send(message: Message): void;
  lost: Promise<unknown>;
  close(): Promise<void>;
}

async function connect(connectionString: string): Promise<Link> {
  const client = new pg.Client({
    connectionString,
    application_name: LISTENER_NAME,
    connectionTimeoutMillis: HEARTBEAT_MS,
    query_timeout: 2 * HEARTBEAT_MS,
  });
  const lost = new Promise<unknown>((resolve) =>
    client.on("error", resolve).on("end", () => resolve("closed")),
  );
  const drop = (error: unknown): void => void client.connection.stream.destroy(error as Error);
  const self = randomBytes(6).toString("hex");
  client.on("notification", receiver(self));
  await client.connect();
  await client.query("LISTEN planroom").catch(drop);

  // A connection that a network dropped in silence looks just like a quiet one.
  const heartbeat = setInterval(() => client.query("SELECT 1").catch(drop), HEARTBEAT_MS).unref();
  void lost.then(() => clearInterval(heartbeat));

  const queue: Message[] = [];
  let sending: Promise<void> | undefined;

  /** Whatever is published during one round trip shares the next. */
  async function drain(): Promise<void> {
    while (queue.length > 0) {
      const pieces = Buffer.from(JSON.stringify(queue.splice(0)))
        .toString("base64")
        .match(PIECES)!;
      const framed = pieces.map((piece, index) => `${self} ${pieces.length - index - 1} ${piece}`);
      await client
        .query("SELECT pg_notify('planroom', piece) FROM unnest($1::text[]) piece", [framed])
        .catch(drop);
    }
    sending = undefined;
  }

  function send(message: Message): void {
    queue.push(message);
    sending ??= drain();
  }

  // The others missed whatever this process published while it was cut off, or as it crashed.
  send([RECONNECT_TOPIC, ""]);
  return { send, lost, close: async () => (await sending, client.end()) };
}

/** The pieces of a batch come from one transaction, so they arrive together and in order. */
function receiver(self: string): (notification: pg.Notification) => void {
  let batch = "";
  return ({ payload = "" }) => {
    const [sender, remaining, piece] = payload.split(" ");
    if (sender === self || !piece) return;
    batch += piece;
    if (remaining !== "0") return;
    const json = Buffer.from(batch, "base64").toString();
    batch = "";
    for (const message of JSON.parse(json) as Message[]) deliver(...message);
  };
}
