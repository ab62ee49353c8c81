/** Whatever happens on one process reaches those who are on the other. */
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createClient } from "@/lib/api/client";
import { Device, fetchTicket, syncUrl, until } from "./clients";
import { note, PLAN } from "./entries";
import { deploy } from "./faults/deployment";

describe.runIf(process.env.TEST_DATABASE_URL)("between two processes", () => {
  let deployment, ann, bob, id;
  const tabs = [];
  const apiOn = (index, { token }) => createClient(deployment.servers[index].url, token);

  async function tabOn(index, { headers }) {
    const url = syncUrl(deployment.servers[index].url);
    tabs.push(new Device(url, headers).openTab(await fetchTicket(url, id, headers)));
    await until(tabs.at(-1).loaded);
    return tabs.at(-1);
  }

  beforeAll(async () => {
    deployment = await deploy("postgres", 2);
    [ann, bob] = deployment.members;
    ({ id } = await deployment.api("POST /reviews", { content: PLAN }));
  });
  afterAll(async () => {
    for (const tab of tabs) tab.destroy();
    await deployment.close();
  });

  test("notes and presence cross", async () => {
    const [anns, bobs] = [await tabOn(0, ann), await tabOn(1, bob)];
    const entry = note(ann.id);
    anns.put(entry);
    bobs.setWhereabouts({ version: 1 });
    await until(bobs.entries, (entries) => entries.has(entry.id));
    await until(anns.peers, (peers) => peers.some(({ version }) => version === 1));
    expect(bobs.entries.get().get(entry.id)).toEqual(entry);
  });

  test("a new version is announced, and takes notes at once", async () => {
    const tab = await tabOn(1, bob);
    const announced = new Promise((resolve) => tab.onReviewChanged(resolve));
    await apiOn(0, ann)("POST /reviews/:id/versions", { id, content: `${PLAN}More.\n` });
    tab.put(note(bob.id, "On the second", { version: 2 }));
    await Promise.all([announced, tab.whenSaved()]);
    expect(tab.unsaved.get()).toEqual([]);
  });

  test("a request reaches the inbox, and a decision releases the waiting agent", async () => {
    await apiOn(0, ann)("POST /reviews/:id/reviewers", { id, userIds: [bob.id] });
    const asBrowser = createClient(deployment.servers[1].url);
    const inbox = async () =>
      (await asBrowser("GET /inbox", {}, { headers: bob.signedIn })).items.length;
    await expect.poll(inbox, { timeout: 30_000 }).toBeGreaterThan(0);

    const agent = await apiOn(1, ann)("POST /tokens", { name: "Agent", kind: "agent" });
    const waiting = apiOn(0, agent)("GET /reviews/:id/decision", { id, wait: 600 });
    const state = () => apiOn(1, bob)("GET /reviews/:id/state", { id });
    await expect.poll(state, { timeout: 30_000 }).toMatchObject({ agentWaiting: true });
    await apiOn(1, bob)("POST /reviews/:id/verdicts", { id, version: 2, verdict: "approve" });
    expect(await waiting).toMatchObject({
      outcome: "approved",
      feedback: expect.stringContaining("On the second"),
    });
  });

  test("leaving the workspace closes a socket", async () => {
    const tab = await tabOn(1, bob);
    await apiOn(0, bob)("DELETE /members/:id", { id: bob.id });
    await until(tab.status, (status) => status === "shut-out");
    expect(tab.peers.get()).toEqual([]);
  });
});
