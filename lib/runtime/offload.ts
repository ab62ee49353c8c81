import { availableParallelism } from "node:os";
import { Piscina } from "piscina";
import { formatBytes, LIMITS } from "@/lib/model/limits";
import { Problem, type ProblemCode } from "@/lib/model/problem";
import type * as tasks from "@/lib/reviews/tasks";
import { log } from "./log";
import { workerPath } from "./paths";
import type { SharedText } from "./shared-text";
import { singleton } from "./singleton";

type Tasks = typeof tasks;

/** Where a task takes a string it can be given a shared text, which its own thread decodes. */
type Given<Args> = {
  [At in keyof Args]: string extends Args[At] ? Args[At] | SharedText : Args[At];
};

export interface TaskCall {
  name: keyof Tasks;
  args: unknown[];
}

/** A thrown `Problem` would lose its code on the way between threads. */
export type TaskResult = { value: unknown } | { problem: { code: ProblemCode; message: string } };

const { taskSeconds, taskHeapBytes } = LIMITS;

export function taskPool(): Piscina<TaskCall, TaskResult> {
  return singleton("task-pool", () =>
    new Piscina({
      filename: workerPath("task-worker"),
      minThreads: 1,
      // At least two, so that one long task does not hold up every short one.
      maxThreads: Math.min(Math.max(availableParallelism() - 1, 2), 8),
      idleTimeout: 60_000,
      // An idle thread would otherwise block, and so keep what its timers are to free.
      atomics: "disabled",
      // When cores are short, live rooms and the database go first.
      niceIncrement: 5,
      // A parse outlives V8's usual young generation, and collecting it took a third of the time.
      resourceLimits: {
        maxOldGenerationSizeMb: taskHeapBytes / 2 ** 20,
        maxYoungGenerationSizeMb: 192,
      },
    }).on("error", (err) => log.error({ err }, "a task thread failed")),
  );
}

/** Runs an export of lib/reviews/tasks.ts away from the thread that serves live traffic. */
export async function offload<Name extends keyof Tasks>(
  name: Name,
  ...args: Given<Parameters<Tasks[Name]>>
): Promise<Awaited<ReturnType<Tasks[Name]>>> {
  const signal = AbortSignal.timeout(taskSeconds * 1000);
  const result = await taskPool()
    .run({ name, args }, { signal })
    .catch((error: NodeJS.ErrnoException) => {
      if (!signal.aborted && error.code !== "ERR_WORKER_OUT_OF_MEMORY") throw error;
      const need = signal.aborted
        ? `${taskSeconds} seconds`
        : `${formatBytes(taskHeapBytes)} of memory`;
      throw new Problem("too-large", `This text takes over ${need} to process. Split it up.`);
    });
  if ("problem" in result) throw new Problem(result.problem.code, result.problem.message);
  return result.value as Awaited<ReturnType<Tasks[Name]>>;
}
