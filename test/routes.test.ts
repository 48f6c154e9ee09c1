import { expect, it } from "vitest";
import { ENDPOINTS } from "@/lib/contracts/endpoints";
import { setAccess } from "@/lib/server/http/guard";
import { routeFiles as files, handlers } from "./route-handlers";

setAccess({ token: "secret", localNames: ["localhost"], allowedHosts: [] });

it("has no route outside /api/v1 but the one for unknown paths", () => {
  expect(files.filter((file) => !file.startsWith("api/v1/"))).toEqual(["api/[[...unknown]]/route.ts"]);
});

it("serves exactly the declared endpoints", () => {
  const names = (list) => list.map(({ method, path }) => `${method} ${path}`).sort();
  expect(names(handlers)).toEqual(names(ENDPOINTS));
});

it("declares only the health check public", () => {
  expect(ENDPOINTS.filter((endpoint) => endpoint.public).map(({ path }) => path)).toEqual(["/health"]);
});

it.each(handlers)("$method $path uses its own contract and is guarded", async ({ method, path, handler }) => {
  expect(handler.endpoint).toMatchObject({ method, path });
  const status = async (headers) => {
    const request = new Request(`http://localhost/api/v1${path}`, { method, headers });
    return (await handler(request, { params: Promise.resolve({}) })).status;
  };
  expect(await status({ host: "elsewhere.test", authorization: "Bearer secret" })).toBe(403);
  if (handler.endpoint.public) return;
  expect(await status({ host: "localhost" })).toBe(401);
  expect(await status({ host: "localhost", authorization: "Bearer secreT" })).toBe(401);
});
