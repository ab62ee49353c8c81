import { setTimeout as sleep } from "node:timers/promises";
import { note } from "@/test/sync/entries";
import type { Client, Target } from "./target";

export interface Workload {
  rooms: number;
  clientsPerRoom: number;
  /** The first clients of each room. The last one is the teammate whose latency is taken. */
  writersPerRoom: number;
  operationsPerSecond: number;
  presenceHz: number;
  /**
   * All but the teammate receive everything and decode a message now and then, enough to keep
   * them connected. Otherwise the clients, not the server, would be what runs out of CPU.
   */
  skim?: boolean;
}

export const HOT_ROOM: Workload = {
  rooms: 1,
  clientsPerRoom: 100,
  writersPerRoom: 20,
  operationsPerSecond: 200,
  presenceHz: 2,
  skim: true,
};

export const MANY_ROOMS: Workload = {
  rooms: 100,
  clientsPerRoom: 5,
  writersPerRoom: 4,
  operationsPerSecond: 100,
  presenceHz: 2,
};

const SKIM_MS = 15_000;

export const COMMENT = "Could this step wait until the migration has run on staging as well?";

/** Clients that each write, or move their selection, on a clock of their own. */
export async function startLoad(target: Target, workload: Workload, entryFor = newNote) {
  let taken = { latencies: [] as number[], selections: [] as number[] };
  let skimming = false;
  const clients: Client[] = [];
  const writers = new Map<Client, Map<string, number>>();
  for (let made = 0; made < workload.rooms; made++) {
    const room = await target.createRoom();
    const people = Array.from({ length: workload.clientsPerRoom }, (_, person) => person);
    const join = (person: number) => {
      // Out of step, or their decoding would hold up the teammate, who shares this process.
      let readAt = performance.now() - Math.random() * SKIM_MS;
      return target.join(room, person, () => {
        if (!skimming || person === people.length - 1) return;
        if (performance.now() - readAt < SKIM_MS) return false;
        readAt += SKIM_MS;
      });
    };
    const joined = await Promise.all(people.map(join));
    const sentAt = new Map<string, number>();
    joined.at(-1)!.root.observe(({ keysChanged }) => {
      for (const key of keysChanged) {
        if (sentAt.has(key)) taken.latencies.push(performance.now() - sentAt.get(key)!);
        sentAt.delete(key);
      }
    });
    let newest = Math.floor(performance.now());
    joined.at(-1)!.onPresence((states) => {
      const times = states.map((state) => state?.selection?.start).filter((time) => time > newest);
      taken.selections.push(...times.map((time) => performance.now() - time));
      newest = Math.max(newest, ...times);
    });
    clients.push(...joined);
    for (const writer of joined.slice(0, workload.writersPerRoom)) writers.set(writer, sentAt);
  }

  skimming = workload.skim ?? false;
  const timers: NodeJS.Timeout[] = [];
  function repeat(group: Client[], perSecond: number, act: (client: Client) => void): void {
    if (perSecond === 0) return;
    const period = 1000 / perSecond;
    for (const client of group) {
      const start = () => timers.push(setInterval(() => act(client), period));
      timers.push(setTimeout(start, Math.random() * period));
    }
  }
  repeat([...writers.keys()], workload.operationsPerSecond / writers.size, (writer) => {
    const entry = entryFor(writer);
    writers.get(writer)!.set(`${writer.author}/${entry.id}`, performance.now());
    writer.put(entry);
  });
  repeat(clients, workload.presenceHz, (client) => {
    // A selection starts at the time when it was made.
    const start = Math.floor(performance.now());
    client.announce({ version: 1, selection: { start, end: start + 20 } });
  });

  return {
    /** How long notes and selections took to reach a teammate, of those that did while `work` ran. */
    async during(work: Promise<unknown>) {
      taken = { latencies: [], selections: [] };
      await work;
      return structuredClone(taken);
    },
    async stop(): Promise<void> {
      for (const timer of timers) clearTimeout(timer);
      for (const client of clients) client.destroy();
      await sleep(200);
    },
  };
}

function newNote({ author }: Client) {
  return note(author, COMMENT);
}
