/** Everything that `offload` can run in a worker thread. */
export * from "./code/tasks";
export * from "./interchange/tasks";
export * from "./kinds/plan-tasks";
