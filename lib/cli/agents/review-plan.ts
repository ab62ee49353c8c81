/** The part of a hook that is the same for every agent. */
import { openBrowser } from "../browser";
import { connect, retrying } from "../connection";
import { confirmDelivery, type Decision, waitForDecision } from "../decision";
import { saveLocally } from "../local-files";
import { tell } from "../output";
import { projectOf } from "../repository";

export interface PlanSubmission {
  content: string;
  /** The agent's own id for the conversation. Its plans are versions of one review until approved. */
  conversation: string;
  cwd: string;
  serverUrl?: string;
}

/** Long enough for a restart. With a server that is really gone, the terminal should ask instead. */
const SUBMIT_FOR_MS = 8000;

/** Submits the plan and waits. `answer` is called with a decision, and never on a failure. */
export async function reviewPlan(
  { content, conversation, cwd, serverUrl }: PlanSubmission,
  answer: (decision: Decision, url: string) => Promise<void>,
): Promise<void> {
  const connection = await connect(serverUrl);
  const plan = { content, kind: "plan" as const, conversation, ...projectOf(cwd) };
  const { id, url } = await retrying(() => connection.api("POST /reviews", plan), SUBMIT_FOR_MS);
  tell(`Waiting for the team's decision at ${url}`);
  openBrowser(url);

  const decision = await waitForDecision(connection, id, content);
  await answer(decision, url);
  await confirmDelivery(connection, id, decision);
}

/** A message of at most `cap` characters. Feedback that does not fit goes whole into a file. */
export async function fitMessage(opening: string, feedback: string, cap: number): Promise<string> {
  const whole = `${opening}\n\n${feedback}`;
  if (whole.length <= cap) return whole;
  const path = await saveLocally("feedback.md", feedback);
  return `${opening}\n\nThe feedback is too long for this message. Read all of it first, in ${path}`;
}
