import { z } from "zod";
import { errorSchema } from "./common";
import { API_ROOT } from "./endpoint";
import { ENDPOINTS, type NamedEndpoint } from "./endpoints";
import { isOpenToReaders } from "./read-only";

type Json = Record<string, unknown>;

function jsonSchema(schema: z.ZodType, io: "input" | "output"): z.core.JSONSchema.BaseSchema {
  const { $schema: _, ...rest } = z.toJSONSchema(schema, { io });
  return rest;
}

function jsonContent(schema: unknown): Json {
  return { "application/json": { schema } };
}

function parameters({ path, query }: NamedEndpoint): Json[] {
  const inPath = [...path.matchAll(/\{(\w+)\}/g)].map(([, name]) => name);
  const { properties = {}, required = [] } = jsonSchema(query ?? z.object({}), "input");
  return [
    ...inPath.map((name) => ({ name, in: "path", required: true, schema: { type: "string" } })),
    ...Object.entries(properties).map(([name, schema]) => ({
      name,
      in: "query",
      required: required.includes(name),
      schema,
    })),
  ];
}

function operation(endpoint: NamedEndpoint): Json {
  const { name, group, summary, body, response } = endpoint;
  const sent = body === "bytes" ? { "application/octet-stream": {} } : body && jsonContent(jsonSchema(body, "input"));
  const answered = response === "file" ? { "*/*": {} } : jsonContent(jsonSchema(response, "output"));
  return {
    operationId: name,
    tags: [group],
    summary,
    "x-open-to-read-only-tokens": endpoint.public ?? isOpenToReaders(endpoint),
    parameters: parameters(endpoint),
    ...(sent && { requestBody: { required: true, content: sent } }),
    responses: {
      200: { description: "Success", content: answered },
      default: { description: "Failure", content: jsonContent({ $ref: "#/components/schemas/Error" }) },
    },
    ...(endpoint.public && { security: [] }),
  };
}

export function describeApi(): Json & { openapi: string; paths: Record<string, Json> } {
  const paths: Record<string, Json> = {};
  for (const endpoint of ENDPOINTS) {
    const path = API_ROOT + endpoint.path;
    paths[path] = { ...paths[path], [endpoint.method.toLowerCase()]: operation(endpoint) };
  }
  return {
    openapi: "3.1.0",
    info: { title: "EnvCurator", version: "1" },
    security: [{ token: [] }],
    paths,
    components: {
      securitySchemes: { token: { type: "http", scheme: "bearer" } },
      schemas: { Error: jsonSchema(errorSchema, "output") },
    },
  };
}
