import assert from "node:assert/strict";
import { setTimeout as sleep } from "node:timers/promises";
import { pick } from "@/bench/support/corpus";
import { Device, fetchTicket, syncUrl, until } from "../clients";
import { note, PLAN, texts } from "../entries";
import type { Deployment } from "./deployment";

const DELETED = Infinity;
const PAUSE_MS = 150;

/** A note's text is its revision. Each number is the newest revision that has got so far. */
interface History {
  entry: ReturnType<typeof note>;
  written: number;
  /** Shown as saved to its author, or shown at all to someone else. */
  promised: number;
}

const revisionOf = (entry) => (entry ? parseInt(entry.text) : DELETED);

/** Real clients that keep writing, and a record of all that they were promised. */
export class Crowd {
  readonly notes = new Map<string, History>();
  /** The text of each note sent by HTTP, and whether the server answered 201. */
  readonly posted = new Map<string, boolean>();
  readonly people = [];
  readonly reviewIds: string[] = [];
  writes = 0;
  private writing: Promise<unknown>[] = [];
  private stopped = false;

  constructor(
    private readonly deployment: Deployment,
    private readonly random: () => number,
  ) {}

  async start(rooms: number) {
    const { api, members, url } = this.deployment;
    while (this.reviewIds.length < rooms)
      this.reviewIds.push((await api("POST /reviews", { content: PLAN })).id);
    for (const [index, { id, headers }] of members.entries()) {
      const ticket = await fetchTicket(syncUrl(url), this.reviewIds[index % rooms], headers);
      const device = new Device(syncUrl(url), headers);
      const person = { id, ticket, device, own: [] };
      this.people.push(person);
      this.openTab(person);
    }
    const acts = [...this.people.map((person) => () => this.write(person)), () => this.post()];
    this.writing = acts.map(async (act) => {
      while (!this.stopped) await Promise.all([act(), sleep(this.random() * PAUSE_MS)]);
    });
  }

  openTab(person) {
    person.tab?.destroy();
    const tab = (person.tab = person.device.openTab(person.ticket));
    // A page vouches only for what was written in it.
    const unconfirmed = (person.unconfirmed = new Set<History>());
    tab.status.subscribe(() => {
      if (tab.status.get() !== "saved") return;
      for (const history of unconfirmed) history.promised = history.written;
      unconfirmed.clear();
    });
    let before = new Map();
    tab.entries.subscribe(() => {
      const entries = tab.entries.get();
      for (const id of [...before.keys(), ...entries.keys()]) {
        const history = this.notes.get(id);
        if (!history || history.entry.author === person.id) continue;
        history.promised = Math.max(history.promised, revisionOf(entries.get(id)));
      }
      before = entries;
    });
  }

  /**
   * Clients resend what a server lacks, which would hide a loss. So they are cut off at the moment
   * of the crash, and let back only once the promises made to them have been checked.
   */
  async audit(crash: () => Promise<unknown>) {
    const crashed = crash();
    for (const { device } of this.people) device.cut();
    await crashed;
    const stored = await this.stored();
    for (const [id, { written, promised }] of this.notes) {
      const text = stored.get(id);
      const kept = text ? parseInt(text) >= promised : promised === 0 || written === DELETED;
      assert(kept, `Revision ${promised} of ${id} was promised, and the server has ${text}.`);
    }
    for (const { device } of this.people) device.online = true;
  }

  /** Stops writing, and waits until every page says "saved" and agrees with the server. */
  async settle() {
    this.stopped = true;
    await Promise.all(this.writing);
    const alive = [...this.notes].filter(([, { written }]) => written !== DELETED);
    const expected = new Map(alive.map(([id, { entry }]) => [id, entry.text]));
    await Promise.all(this.people.map(({ tab }) => tab.whenSaved()));
    for (const [id, text] of await this.stored()) if (this.posted.has(text)) expected.set(id, text);

    const kept = [...expected.values()];
    for (const [text, answered] of this.posted) {
      const copies = kept.filter((other) => other === text).length;
      assert(copies === 1 || (copies === 0 && !answered), `There are ${copies} of "${text}".`);
    }
    assert.deepEqual(await this.stored(), expected);
    for (const { tab, ticket } of this.people) {
      const inRoom = JSON.stringify([...(await this.stored([ticket.reviewId]))].sort());
      const shown = (entries) => JSON.stringify(Object.entries(texts(entries)).sort());
      await until(tab.entries, (entries) => shown(entries) === inRoom);
      assert.deepEqual(tab.unsaved.get(), []);
    }
    return expected;
  }

  close() {
    this.stopped = true;
    for (const { tab } of this.people) tab.destroy();
  }

  async stored(reviewIds = this.reviewIds): Promise<Map<string, string>> {
    const read = (id: string) => this.deployment.api("GET /reviews/:id/annotations", { id });
    const annotations = (await Promise.all(reviewIds.map(read))).flatMap((r) => r.annotations);
    return new Map(annotations.map(({ id, text }) => [id, text]));
  }

  private write(person) {
    // On a slow machine a page that never paused would never say "saved".
    if (person.tab.status.get() === "saving" && person.unconfirmed.size > 2) return;
    // Like a person, it edits only what its page shows as it last wrote it.
    const shown = person.tab.entries.get();
    const known = pick(this.random, person.own);
    const editable = known && shown.get(known.entry.id)?.text === known.entry.text;
    const roll = this.random();
    const history = editable && roll < 0.85 ? known : this.begin(person);
    if (history === known && roll < 0.1) {
      history.written = DELETED;
      person.own.splice(person.own.indexOf(history), 1);
      person.tab.remove(history.entry.id);
    } else {
      // The padding makes the log due for compaction every few seconds.
      const text = `${++history.written} ${"-".repeat(this.random() * 2000)}`;
      person.tab.put((history.entry = { ...history.entry, text }));
    }
    person.unconfirmed.add(history);
    this.writes++;
  }

  private begin(person): History {
    const history = { entry: note(person.id), written: 0, promised: 0 };
    this.notes.set(history.entry.id, history);
    person.own.push(history);
    return history;
  }

  private async post() {
    const text = `posted ${this.posted.size}`;
    const input = {
      id: pick(this.random, this.reviewIds),
      annotations: [{ type: "GLOBAL_COMMENT", text }],
    };
    this.posted.set(text, false);
    await this.deployment.api("POST /reviews/:id/annotations", input).then(
      () => this.posted.set(text, true),
      () => {},
    );
    await sleep(PAUSE_MS);
  }
}
