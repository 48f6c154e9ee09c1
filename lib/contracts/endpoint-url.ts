import type { z } from "zod";
import { API_ROOT, type Endpoint, type Params } from "./endpoint";

type ParamsInput<E extends Endpoint> = [keyof Params<E>] extends [never] ? unknown : { params: Params<E> };
type QueryInput<E extends Endpoint> = E["query"] extends z.ZodObject
  ? Record<never, never> extends z.input<E["query"]>
    ? { query?: z.input<E["query"]> }
    : { query: z.input<E["query"]> }
  : unknown;

export type UrlInput<E extends Endpoint> = object & ParamsInput<E> & QueryInput<E>;

type BodyInput<E extends Endpoint, Upload> = E["body"] extends z.ZodType
  ? { body: z.input<E["body"]> }
  : E["body"] extends "bytes"
    ? { body: Upload }
    : unknown;

/** `Upload` is the client's own form of a file. */
export type RequestInput<E extends Endpoint, Upload> = UrlInput<E> & BodyInput<E, Upload> & { signal?: AbortSignal };

export function endpointUrl<E extends Endpoint>(endpoint: E, input: UrlInput<E>): string {
  const { params = {}, query = {} } = input as { params?: Record<string, string>; query?: Record<string, unknown> };
  const path = endpoint.path.replace(/\{(\w+)\}/g, (_, name: string) => encodeURIComponent(params[name] ?? ""));
  const search = new URLSearchParams(
    Object.entries(query).flatMap(([name, value]) => (value === undefined ? [] : [[name, String(value)]])),
  ).toString();
  return `${API_ROOT}${path}${search && `?${search}`}`;
}
