import { expect } from "vitest";
import { createTeam } from "./people";

export const PLAN = `# Add a cache

## Goal

Make the **search page** faster for everyone.

## Steps

1. Measure the current latency.
2. Put Redis in front of the search index.
3. Roll out behind a flag.

## Risks

Stale results may confuse people. Roll out behind a flag.
`;

export const DIFF = `diff --git a/src/sum.ts b/src/sum.ts
--- a/src/sum.ts
+++ b/src/sum.ts
@@ -1,3 +1,4 @@
 export function sum(numbers: number[]) {
-  return 0;
+  const total = numbers.reduce((a, b) => a + b);
+  return total;
 }
`;

/** A new team, and a review that its agent submitted. `comment` gives the new annotation. */
export async function createTeamReview(content = PLAN) {
  const team = await createTeam();
  const { id } = await team.agent.api("POST /reviews", { content });

  async function annotate(who, annotation) {
    const input = { id, annotations: [annotation] };
    return (await who.api("POST /reviews/:id/annotations", input)).annotations[0];
  }

  return {
    ...team,
    id,
    annotate,
    comment: (who, originalText, text) => annotate(who, { type: "COMMENT", originalText, text }),
    annotations: async (who = team.owner, query = {}) =>
      (await who.api("GET /reviews/:id/annotations", { id, ...query })).annotations,
    revise: (content) => team.agent.api("POST /reviews/:id/versions", { id, content }),
    state: () => team.owner.api("GET /reviews/:id/state", { id }),
    feedback: (who = team.agent) => who.api("GET /reviews/:id/feedback", { id }),
    verdict: (who, verdict, more = {}) =>
      who.api("POST /reviews/:id/verdicts", { id, version: 1, verdict, ...more }),
    send: (outcome, more = {}) =>
      team.owner.api("POST /reviews/:id/decision", { id, version: 1, outcome, ...more }),
    decision: (query = {}, init = {}) =>
      team.agent.api("GET /reviews/:id/decision", { id, ...query }, init),
  };
}

export function rangeOf(text: string, passage: string, from = 0) {
  const start = text.indexOf(passage, from);
  return { start, end: start + passage.length };
}

/** For `rejects.toMatchObject`. */
export function problem(code: string, message: RegExp = /./) {
  return { code, message: expect.stringMatching(message) };
}
