import { isProblem } from "@/lib/model/problem";
import * as tasks from "@/lib/reviews/tasks";
import type { TaskCall, TaskResult } from "@/lib/runtime/offload";
import { SharedText } from "@/lib/runtime/shared-text";

export default async function runTask({ name, args }: TaskCall): Promise<TaskResult> {
  const given = args.map((arg) => (SharedText.is(arg) ? SharedText.from(arg).slice() : arg));
  try {
    return { value: await (tasks[name] as (...args: unknown[]) => unknown)(...given) };
  } catch (error) {
    if (isProblem(error)) return { problem: { code: error.code, message: error.message } };
    throw error;
  }
}
