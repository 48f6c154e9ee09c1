import type { z } from "zod";
import type { Answer, Endpoint, FileResponse, Params } from "@/lib/contracts/endpoint";
import { requireOwnSite, requireToken } from "./guard";
import { readBytes, readContentLength, readJson, readParams, readQuery } from "./request";
import { errorResponse, fileResponse, jsonResponse } from "./response";

type Parsed<Schema> = Schema extends z.ZodType ? z.output<Schema> : undefined;

export interface RouteInput<E extends Endpoint> {
  params: Params<E>;
  query: Parsed<E["query"]>;
  body: E["body"] extends "bytes" ? AsyncIterable<Uint8Array> : Parsed<E["body"]>;
  /** The size of the body, where the caller stated it. */
  contentLength: number | null;
  /** Fires when the caller goes away. */
  signal: AbortSignal;
}

export interface RouteHandler {
  (request: Request, context: { params: Promise<unknown> }): Promise<Response>;
  endpoint: Endpoint;
}

async function readBody(request: Request, { body, maxBodyBytes }: Endpoint): Promise<unknown> {
  if (body === undefined) return undefined;
  return body === "bytes" ? readBytes(request) : readJson(request, body, maxBodyBytes);
}

/** Makes a Next handler that applies the guard and the endpoint's schemas, and turns errors into answers. */
export function route<E extends Endpoint>(
  endpoint: E,
  handle: (input: RouteInput<E>) => Promise<Answer<E>>,
): RouteHandler {
  async function handler(request: Request, context: { params: Promise<unknown> }): Promise<Response> {
    try {
      requireOwnSite(request.headers);
      if (!endpoint.public) requireToken(request.headers);
      const answer = await handle({
        params: readParams({ ...((await context.params) as object | undefined) }),
        query: endpoint.query && readQuery(request, endpoint.query),
        body: await readBody(request, endpoint),
        contentLength: readContentLength(request),
        signal: request.signal,
      } as RouteInput<E>);
      if (endpoint.response === "file") return fileResponse(answer as FileResponse);
      // Parsing drops undeclared fields, and stops a NaN from leaving as null.
      return jsonResponse(endpoint.response.parse(answer));
    } catch (error) {
      const abandoned = request.signal.aborted && error === request.signal.reason;
      return abandoned ? new Response(null, { status: 499 }) : errorResponse(error);
    }
  }
  return Object.assign(handler, { endpoint });
}
