import type { RouteHandler } from "@/lib/server/http/route";

interface Sent {
  search?: string;
  json?: unknown;
  body?: string;
}

/** Calls a route with no server, with the token "secret". */
export function callRoute(handler: RouteHandler, params: Record<string, string>, { search, json, body }: Sent = {}) {
  const { method, path } = handler.endpoint;
  const request = new Request(`http://localhost/api/v1${path}?${search ?? ""}`, {
    method,
    headers: { host: "localhost", authorization: "Bearer secret" },
    body: json === undefined ? body : JSON.stringify(json),
  });
  return handler(request, { params: Promise.resolve(params) });
}
