import { log } from "@/lib/runtime/log";
import { singleton } from "@/lib/runtime/singleton";

type Listener = (payload: string) => unknown;

interface Bus {
  listeners: Map<string, Set<Listener>>;
  /** Passes a message on to the other processes. Absent on embedded Postgres, which has none. */
  relay?: (topic: string, payload: string) => void;
}

export const bus = singleton<Bus>("bus", () => ({ listeners: new Map() }));

export const RECONNECT_TOPIC = "bus.reconnect";

/** Reaches this process at once and the others soon, in order. Call it after the commit. */
export function publish(topic: string, payload: string): void {
  deliver(topic, payload);
  bus.relay?.(topic, payload);
}

/** Returns a function that unsubscribes. */
export function subscribe(topic: string, listener: Listener): () => void {
  const listeners = bus.listeners.getOrInsert(topic, new Set()).add(listener);
  return () => {
    if (listeners.delete(listener) && listeners.size === 0) bus.listeners.delete(topic);
  };
}

/** Messages between processes may have been lost: read again whatever they would have announced. */
export function onBusReconnect(listener: () => unknown): () => void {
  return subscribe(RECONNECT_TOPIC, listener);
}

export function deliver(topic: string, payload: string): void {
  for (const listener of [...(bus.listeners.get(topic) ?? [])]) {
    const call = async (): Promise<unknown> => listener(payload);
    call().catch((err: unknown) => log.error({ err, topic }, "a bus listener failed"));
  }
}
