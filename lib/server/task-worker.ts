import { isProblem } from "@/lib/model/problem";
import * as tasks from "@/lib/reviews/tasks";
import type { TaskCall, TaskResult } from "@/lib/runtime/offload";

export default async function runTask({ name, args }: TaskCall): Promise<TaskResult> {
  try {
    return { value: await (tasks[name] as (...args: unknown[]) => unknown)(...args) };
  } catch (error) {
    if (isProblem(error)) return { problem: { code: error.code, message: error.message } };
    throw error;
  }
}
