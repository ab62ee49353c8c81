import type { OutputOf } from "@/lib/api/client";
import { messageOf } from "@/lib/model/problem";
import { type Connection, retrying } from "./connection";
import { saveLocally, withLocalImages } from "./local-files";
import { EXIT_CHANGES_REQUESTED, type OutputOptions, printResult, tell } from "./output";

export type Decision = NonNullable<OutputOf<"GET /reviews/:id/decision">>;

/** Short enough for a proxy's patience, and to notice soon that a connection died in silence. */
const POLL_SECONDS = 25;
const POLL_TIMEOUT_MS = (POLL_SECONDS + 10) * 1000;
const CONFIRM_FOR_MS = 3000;

/**
 * Waits as long as it takes. The feedback that it returns stands alone: images are local files,
 * and if the team has edited the `submitted` text, it says where theirs is.
 */
export async function waitForDecision(
  connection: Connection,
  id: string,
  submitted?: string,
): Promise<Decision> {
  const poll = (): Promise<Decision | null> =>
    connection.api(
      "GET /reviews/:id/decision",
      { id, wait: POLL_SECONDS },
      { signal: AbortSignal.timeout(POLL_TIMEOUT_MS) },
    );
  let decision: Decision | null = null;
  while (!decision) decision = await retrying(poll);

  const feedback = await withLocalImages(connection, decision.feedback);
  if (submitted === undefined || submitted === decision.content) return { ...decision, feedback };
  const path = await saveLocally(`version-${decision.version}.txt`, decision.content);
  const notice = `The text was edited during the review. Read ${path}, which replaces yours.`;
  return { ...decision, feedback: `${notice}\n\n${feedback}`, hasNotes: true };
}

/** Only once the agent has it: until then, submitting the same text returns the same decision. */
export async function confirmDelivery(
  { api }: Connection,
  id: string,
  { round }: Decision,
): Promise<void> {
  const confirm = (): Promise<unknown> =>
    api(
      "POST /reviews/:id/delivery",
      { id, round },
      { signal: AbortSignal.timeout(CONFIRM_FOR_MS) },
    );
  await retrying(confirm, CONFIRM_FOR_MS).catch((error: unknown) =>
    tell(`The decision stands, but is not marked as delivered: ${messageOf(error)}`),
  );
}

/** `--wait`: prints the feedback, and makes the outcome the exit code. */
export async function printDecision(
  connection: Connection,
  review: { id: string; url?: string; content?: string },
  options: OutputOptions,
): Promise<void> {
  const { id, url, content } = review;
  tell("Waiting for the team's decision…");
  const decision = await waitForDecision(connection, id, content);
  const approved = decision.outcome === "approved";
  tell(`Version ${decision.version}: ${approved ? "approved" : "changes requested"}.`);
  await printResult(options, { id, url, ...decision }, decision.feedback);
  await confirmDelivery(connection, id, decision);
  if (!approved) process.exitCode = EXIT_CHANGES_REQUESTED;
}
