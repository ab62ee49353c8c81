/** Everything that `offload` can run in a worker thread. */
export * from "./code/tasks";
export * from "./interchange/tasks";
export * from "./kinds/plan-tasks";
export { describeText } from "./describe-text";
export { indexVersion } from "./record/search/blocks";
export { liftTexts } from "@/lib/runtime/json-body";
export { digest } from "./digest";
