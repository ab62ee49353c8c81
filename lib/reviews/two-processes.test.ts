import { expect, onTestFinished, test } from "vitest";
import { PLAN } from "@/test/support/reviews";
import { startServer } from "@/test/support/server";
import { createStorage } from "@/test/support/storage";

test.runIf(process.env.TEST_DATABASE_URL)(
  "decisions, waiting agents and erasures cross between two processes",
  async () => {
    const storage = await createStorage();
    onTestFinished(storage.remove);
    const one = await startServer({ storage });
    onTestFinished(one.close);
    const two = await startServer({ storage });
    onTestFinished(two.close);
    const { id } = await one.api("POST /reviews", { content: PLAN });
    const agentWaits = () =>
      expect.poll(async () => (await two.api("GET /reviews/:id/state", { id })).agentWaiting, {
        timeout: 15_000,
      });

    const caller = new AbortController();
    const abandoned = one.api(
      "GET /reviews/:id/decision",
      { id, wait: 600 },
      { signal: caller.signal },
    );
    await agentWaits().toBe(true);
    caller.abort();
    await expect(abandoned).rejects.toThrow();
    await agentWaits().toBe(false);

    const waiting = one.api("GET /reviews/:id/decision", { id, wait: 600 });
    await agentWaits().toBe(true);
    const sends = [one, two, one, two].map(({ api }) =>
      api("POST /reviews/:id/decision", { id, version: 1, outcome: "approved" }),
    );
    const made = (await Promise.allSettled(sends)).filter(({ status }) => status === "fulfilled");
    expect(made).toEqual([{ status: "fulfilled", value: await waiting }]);

    await two.api("POST /reviews/:id/versions/:version/erasure", { id, version: 1 });
    expect((await one.api("GET /reviews/:id", { id })).content).toBe("");
  },
  180_000,
);
