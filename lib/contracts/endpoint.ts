import type { z } from "zod";

export type Method = "GET" | "POST" | "PUT" | "PATCH" | "DELETE";

/** One API operation. The route, the typed client and the OpenAPI description all derive from it. */
export interface Endpoint {
  method: Method;
  /** Below /api/v1, with `{name}` for each path parameter. */
  path: string;
  summary: string;
  query?: z.ZodObject;
  /** "bytes" streams the raw request body to the handler. */
  body?: z.ZodType | "bytes";
  /** For a JSON body that may pass the usual limit. */
  maxBodyBytes?: number;
  /** "file" answers with a `FileResponse` in place of JSON. */
  response: z.ZodType | "file";
  /** Answers without a token. */
  public?: true;
}

export const API_ROOT = "/api/v1";

export function endpoint<const E extends Endpoint>(definition: E): E {
  return definition;
}

type ParamNames<Path> = Path extends `${string}{${infer Name}}${infer Rest}` ? Name | ParamNames<Rest> : never;
export type Params<E extends Endpoint> = Record<ParamNames<E["path"]>, string>;

export interface FileResponse<Content = string | Uint8Array> {
  /** Null shows the content in place, as for an image. */
  downloadName: string | null;
  contentType: string;
  content: Content;
}

export type Answer<E extends Endpoint> = E["response"] extends z.ZodType
  ? z.output<E["response"]>
  : FileResponse<string | Uint8Array | ReadableStream<Uint8Array>>;
