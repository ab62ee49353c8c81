import type { z } from "zod";
import type { Actor } from "@/lib/access/actor";

export interface RouteContext<Caller> {
  actor: Caller;
  request: Request;
  /** The body, for a route that `consumes` a file. */
  upload?: Buffer;
  /** Change the reply's status from the route's default, or add a header. */
  reply: { status: number; headers: Headers };
}

interface RouteShape<Input, Output> {
  summary: string;
  /** Path parameters, query and JSON body, as one flat object. */
  input: Input;
  output: Output;
  /** The statuses of success; the first is the default. `[200]` if absent. */
  statuses?: [number, ...number[]];
  /** The reply is this media type, not JSON; `run` returns its text or bytes. */
  produces?: string;
  /** The request body is a file of this media type and at most this many bytes, not JSON. */
  consumes?: { type: string; limit: number };
}

type Run<Input extends z.ZodType, Output extends z.ZodType, Caller> = (
  input: z.output<Input>,
  context: RouteContext<Caller>,
) => Promise<z.input<Output>>;

export type Route<
  Input extends z.ZodType = z.ZodType,
  Output extends z.ZodType = z.ZodType,
> = RouteShape<Input, Output> & {
  /** Reachable without signing in. */
  open: boolean;
  run(input: z.output<Input>, context: RouteContext<Actor | null>): Promise<z.input<Output>>;
};

/** A route for callers who have signed in. What they may do is for the command to ask the policy. */
export function route<Input extends z.ZodType, Output extends z.ZodType>(
  spec: RouteShape<Input, Output> & { run: Run<Input, Output, Actor> },
): Route<Input, Output> {
  return { ...spec, open: false };
}

export function openRoute<Input extends z.ZodType, Output extends z.ZodType>(
  spec: RouteShape<Input, Output> & { run: Run<Input, Output, Actor | null> },
): Route<Input, Output> {
  return { ...spec, open: true };
}
