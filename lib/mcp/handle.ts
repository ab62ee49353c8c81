/** MCP over Streamable HTTP. It keeps no session, so any process can answer any request. */
import { McpServer } from "@modelcontextprotocol/sdk/server/mcp.js";
import { WebStandardStreamableHTTPServerTransport } from "@modelcontextprotocol/sdk/server/webStandardStreamableHttp.js";
import type { CallToolResult } from "@modelcontextprotocol/sdk/types.js";
import type { AgentActor } from "@/lib/access/actor";
import { originOf } from "@/lib/access/origin";
import { admit, unauthenticated } from "@/lib/api/admit";
import { problemResponse } from "@/lib/api/errors";
import { readJson } from "@/lib/api/read-input";
import { db } from "@/lib/db/client";
import { LIMITS } from "@/lib/model/limits";
import manifest from "@/package.json" with { type: "json" };
import type { ToolContext } from "./tool";
import { tools } from "./tools";

const INSTRUCTIONS =
  "Planroom lets a team review your plan or diff. Call submit_review, then wait_for_decision. " +
  "If changes are requested, reply to each thread with what you changed, call add_version, and wait again.";

export async function handleMcp(request: Request): Promise<Response> {
  try {
    const actor = await agentOf(request);
    if (request.method !== "POST")
      return new Response(null, { status: 405, headers: { allow: "POST" } });

    const parsedBody = await readJson(request, LIMITS.requestBytes);
    const transport = new WebStandardStreamableHTTPServerTransport({ enableJsonResponse: true });
    const context = { actor, origin: originOf(request.headers), signal: request.signal };
    await createServer(context).connect(transport);
    return await transport.handleRequest(request, { parsedBody });
  } catch (error) {
    return problemResponse(error);
  }
}

/** Whatever speaks MCP is an agent, even with a personal token. */
async function agentOf(request: Request): Promise<AgentActor> {
  const actor = await admit(request);
  if (actor?.kind === "agent") return actor;
  if (actor?.kind !== "user" || actor.credential.kind !== "token") throw unauthenticated(request);
  const token = await db().Token.firstOrThrow({ id: actor.credential.id });
  const { id: tokenId, name, userId, workspaceId } = token;
  return { kind: "agent", tokenId, name, userId, userName: actor.name, workspaceId };
}

function createServer(context: ToolContext): McpServer {
  const server = new McpServer(
    { name: "planroom", version: manifest.version },
    { instructions: INSTRUCTIONS },
  );
  for (const [name, { description, input, readOnly = false, run }] of Object.entries(tools)) {
    const annotations = { readOnlyHint: readOnly, destructiveHint: false, openWorldHint: false };
    server.registerTool(name, { description, inputSchema: input, annotations }, (given) =>
      run(given, context).catch(toFailure),
    );
  }
  return server;
}

/** The API's own error body, which gives away nothing of a fault of ours. */
async function toFailure(error: unknown): Promise<CallToolResult> {
  return { isError: true, content: [{ type: "text", text: await problemResponse(error).text() }] };
}
