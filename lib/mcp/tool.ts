import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { z } from "zod";
import type { AgentActor } from "@/lib/access/actor";

export interface ToolContext {
  actor: AgentActor;
  /** The address that links start with. */
  origin: string;
  signal: AbortSignal;
}

export interface Tool<Input extends z.ZodObject = z.ZodObject> {
  description: string;
  /** Flat, with no unions: several clients pass only a subset of JSON Schema to their model. */
  input: Input;
  /** Clients may run such a tool without asking their user. */
  readOnly?: true;
  run(input: z.output<Input>, context: ToolContext): Promise<CallToolResult>;
}

/** Only there to infer the type of `run`'s input. */
export function tool<Input extends z.ZodObject>(spec: Tool<Input>): Tool {
  return spec as unknown as Tool;
}

export function json(value: object): CallToolResult {
  return {
    content: [{ type: "text", text: JSON.stringify(value) }],
    structuredContent: { ...value },
  };
}
