import { existsSync } from "node:fs";
import { readFile, rm, writeFile } from "node:fs/promises";
import { resolve } from "node:path";
import { Problem } from "@/lib/model/problem";
import { configPath, writePrivateFile } from "../credentials";
import { print } from "../output";
import { readText } from "../read-text";
import { PLAN_TOOL } from "./claude-settings";
import { fitMessage, reviewPlan } from "./review-plan";

interface HookInput {
  session_id: string;
  cwd?: string;
  hook_event_name?: string;
  tool_name?: string;
  tool_input?: { plan?: string; planFilePath?: string };
}

/** Claude Code cuts a hook's strings at this many characters. */
const CAP = 10_000;

const APPROVED = "The team approved this plan, with notes. Take them into account as you work.";
const NOT_APPROVED =
  "Your plan is NOT approved. Do not start on it. Revise the plan to answer all of the team's " +
  `feedback, then resubmit it by calling ${PLAN_TOOL} again.`;

export async function hook(text: string, serverUrl?: string): Promise<void> {
  const input = parse(text);
  const { tool_name = PLAN_TOOL, hook_event_name = "PermissionRequest" } = input;
  if (tool_name !== PLAN_TOOL) return;
  if (hook_event_name === "PermissionRequest") await askTeam(input, serverUrl);
  if (hook_event_name === "PostToolUse") await handOverNotes(input);
}

function parse(text: string): HookInput {
  try {
    const input = JSON.parse(text) as HookInput;
    if (input.session_id.length > 0) return input;
  } catch {
    // Told below, like any other input that is not a hook's.
  }
  throw new Problem("invalid", "Standard input is not Claude Code's hook JSON with a session_id.");
}

/** An allow has no field for notes, so they wait here for the hook that runs after the tool. */
function notesPath({ session_id }: HookInput): string {
  return configPath("approval-notes", `${encodeURIComponent(session_id)}.md`);
}

async function askTeam(input: HookInput, serverUrl?: string): Promise<void> {
  const { session_id, cwd = process.cwd(), tool_input = {} } = input;
  // The `plan` field can be older than the file.
  const file = tool_input.planFilePath && resolve(cwd, tool_input.planFilePath);
  const readPlanFile = async (): Promise<string> =>
    file && existsSync(file) ? readText(file) : "";
  const content = [await readPlanFile(), tool_input.plan].find((text) => text?.trim());
  if (!content) throw new Problem("invalid", "The hook's input holds no plan.");
  await rm(notesPath(input), { force: true });

  const submission = { content, conversation: `claude:${session_id}`, cwd, serverUrl };
  await reviewPlan(submission, async ({ outcome, content: plan, feedback, hasNotes }, url) => {
    if (outcome !== "approved") {
      const message = await fitMessage(`${NOT_APPROVED} The review is ${url}`, feedback, CAP);
      return reply("PermissionRequest", { decision: { behavior: "deny", message } });
    }
    if (hasNotes)
      await writePrivateFile(notesPath(input), await fitMessage(APPROVED, feedback, CAP));
    // The agent may read its file again. What that held is on record as a version.
    if (file && plan !== content && (await readPlanFile()) === content) await writeFile(file, plan);
    const updatedInput = { ...tool_input, plan };
    await reply("PermissionRequest", { decision: { behavior: "allow", updatedInput } });
  });
}

async function handOverNotes(input: HookInput): Promise<void> {
  const path = notesPath(input);
  if (!existsSync(path)) return;
  await reply("PostToolUse", { additionalContext: await readFile(path, "utf8") });
  await rm(path);
}

function reply(hookEventName: string, output: object): Promise<void> {
  return print(JSON.stringify({ hookSpecificOutput: { hookEventName, ...output } }));
}
