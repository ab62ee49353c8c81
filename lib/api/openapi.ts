/** The OpenAPI 3.1 document, generated from the schemas that the routes really run. */
import { STATUS_CODES } from "node:http";
import { z } from "zod";
import { PROBLEM_STATUS, type ProblemCode } from "@/lib/model/problem";
import { API_PREFIX, type RouteEntry, routeTable } from "./match-route";
import type { Route } from "./route";

type Schema = z.core.JSONSchema.JSONSchema;

const Failure = z.object({
  error: z.object({
    code: z.enum(Object.keys(PROBLEM_STATUS) as ProblemCode[]),
    message: z.string().describe("Names the cause, and what to do next"),
  }),
});

let document: object | undefined;

export function openApiDocument(): object {
  return (document ??= describeApi());
}

function describeApi(): object {
  const paths: Record<string, Record<string, object>> = {};
  for (const entry of routeTable)
    (paths[entry.path.replace(/:(\w+)/g, "{$1}")] ??= {})[entry.method.toLowerCase()] =
      operation(entry);
  return {
    openapi: "3.1.0",
    info: { title: "Planroom", version: "1" },
    servers: [{ url: API_PREFIX }],
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      parameters: {
        IdempotencyKey: {
          name: "Idempotency-Key",
          in: "header",
          description: "For a day, repeating the request with this key returns the first reply.",
          schema: { type: "string" },
        },
      },
      responses: { Failure: { description: "A failure", content: json(toSchema(Failure)) } },
    },
  };
}

function operation({ method, path, route }: RouteEntry): object {
  const input = toSchema(route.input, "input");
  const inPath = [...path.matchAll(/:(\w+)/g)].map((match) => match[1]!);
  const rest = without(input, inPath);
  const hasJsonBody = method !== "GET" && method !== "DELETE" && !route.consumes;

  const parameters: object[] = inPath.map((name) => ({
    name,
    in: "path",
    required: true,
    schema: input.properties?.[name] ?? { type: "string" },
  }));
  if (!hasJsonBody)
    for (const [name, schema] of Object.entries(rest.properties ?? {}))
      parameters.push({ name, in: "query", required: rest.required?.includes(name), schema });
  if (method === "POST" && !route.open)
    parameters.push({ $ref: "#/components/parameters/IdempotencyKey" });

  return {
    operationId: method.toLowerCase() + path.replace(/\W+(\w)/g, (_, c: string) => c.toUpperCase()),
    summary: route.summary,
    tags: [path.split("/")[1]],
    ...(route.open && { security: [] }),
    parameters,
    ...(hasJsonBody && { requestBody: { content: json(rest) } }),
    ...(route.consumes && {
      requestBody: { required: true, content: { [route.consumes.type]: {} } },
    }),
    responses: responses(route),
  };
}

function responses({ statuses = [200], produces, output }: Route): object {
  const content = produces ? { [produces]: {} } : json(toSchema(output));
  const successes = statuses.map((status) => [
    status,
    { description: STATUS_CODES[status], ...(status !== 204 && { content }) },
  ]);
  return { ...Object.fromEntries(successes), default: { $ref: "#/components/responses/Failure" } };
}

/** A route's input is one flat object, but OpenAPI lists path parameters apart from the rest. */
function without(schema: Schema, names: string[]): Schema {
  const kept = (name: string): boolean => !names.includes(name);
  const { properties, required, anyOf } = schema;
  return {
    ...schema,
    properties:
      properties && Object.fromEntries(Object.entries(properties).filter(([n]) => kept(n))),
    required: required?.filter(kept),
    anyOf: anyOf?.map((alternative) => without(alternative, names)),
  };
}

function toSchema(type: z.ZodType, io: "input" | "output" = "output"): Schema {
  const { $schema, ...schema } = z.toJSONSchema(type, { io, unrepresentable: "any" });
  return schema;
}

function json(schema: Schema): object {
  return { "application/json": { schema } };
}
