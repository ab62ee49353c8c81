/** Background work. All of it is claimed from Postgres, so any process may do any of it. */
import { deleteExpiredRows } from "@/lib/access/expiry";
import { MINUTE } from "@/lib/access/lifetimes";
import { subscribe } from "@/lib/db/bus";
import { log } from "@/lib/runtime/log";
import { deliverWebhooks } from "./deliveries";
import { sendDigest } from "./digests";
import { fanOut } from "./fan-out";
import { closeInboxSockets } from "./inbox-socket";

const TICK = 5_000;

export function startNotifier(): () => Promise<void> {
  const deliveries = repeat(deliverWebhooks, TICK);
  const notifications = repeat(() => fanOut().finally(deliveries.wake), TICK);
  const jobs = [
    deliveries,
    notifications,
    repeat(sendDigest, TICK),
    repeat(deleteExpiredRows, 15 * MINUTE),
  ];
  const unsubscribe = subscribe("events", notifications.wake);
  return async () => {
    unsubscribe();
    closeInboxSockets();
    await Promise.all(jobs.map((job) => job.stop()));
  };
}

/** Runs `step` now, every `interval`, when woken, and for as long as it says there is more. */
function repeat(
  step: () => Promise<boolean | void>,
  interval: number,
): { wake: () => void; stop: () => Promise<void> } {
  let running: Promise<void> | undefined;
  let wanted = false;
  let stopped = false;

  async function run(): Promise<void> {
    while (wanted && !stopped) {
      wanted = false;
      const more = await step().catch((err: unknown) =>
        log.warn({ err }, "background work failed"),
      );
      if (more) wanted = true;
    }
    running = undefined;
  }

  function wake(): void {
    wanted = true;
    if (!stopped) running ??= run();
  }

  const timer = setInterval(wake, interval);
  wake();
  return {
    wake,
    async stop() {
      stopped = true;
      clearInterval(timer);
      await running;
    },
  };
}
