import { z } from "zod";
import { endpoint } from "./endpoint";

export const getHealth = endpoint({
  method: "GET",
  path: "/health",
  summary: "Whether the server and its database are up; 503 if the database is not",
  response: z.object({ status: z.literal("ok") }),
  public: true,
});

export const getOpenApi = endpoint({
  method: "GET",
  path: "/openapi.json",
  summary: "This API's description, in OpenAPI 3.1",
  response: z.looseObject({ openapi: z.string() }),
});
