import { Validator } from "@seriousme/openapi-schema-validator";
import { expect, it } from "vitest";
import { ENDPOINTS } from "./endpoints";
import { describeApi } from "./openapi";

const description = describeApi();

it("is valid OpenAPI 3.1, with one name for each operation", async () => {
  const validator = new Validator();
  expect(await validator.validate(structuredClone(description))).toEqual({ valid: true });
  expect(validator.version).toBe("3.1");
  expect(new Set(ENDPOINTS.map(({ name }) => name)).size).toBe(ENDPOINTS.length);
});

it("describes parameters, bodies and the public endpoint", () => {
  expect(description.paths["/api/v1/imports/{importId}/file"]).toMatchObject({
    put: {
      parameters: [
        { name: "importId", in: "path", required: true },
        { name: "name", in: "query", required: true, schema: { type: "string" } },
      ],
      requestBody: { content: { "application/octet-stream": {} } },
    },
  });
  expect(description.paths["/api/v1/pools"]).toMatchObject({
    post: { requestBody: { content: { "application/json": { schema: { required: ["name"] } } } } },
  });
  expect(description.paths["/api/v1/health"]).toMatchObject({ get: { security: [] } });
});
