import { request as httpRequest, type IncomingMessage } from "node:http";
import { request as httpsRequest } from "node:https";
import { text } from "node:stream/consumers";
import { pipeline } from "node:stream/promises";
import { type Command, InvalidArgumentError } from "commander";
import type { z } from "zod";
import { errorSchema } from "@/lib/contracts/common";
import type { Answer, Endpoint } from "@/lib/contracts/endpoint";
import { endpointUrl, type UrlInput } from "@/lib/contracts/endpoint-url";
import { listPools, type Pool } from "@/lib/contracts/pools";
import type { InputFile } from "@/lib/core/importers/input-file";
import { environmentKey } from "@/lib/core/names";
import { InputError } from "@/lib/core/problem";
import { listSome } from "@/lib/core/wording";
import { loadConfig } from "@/lib/server/config";
import { readRunningServer } from "@/lib/server/data-folder";

export interface ServerFlags {
  server?: string;
  dataDir?: string;
}

export type Upload = Pick<InputFile, "size" | "chunks">;

type BodyInput<E extends Endpoint> = E["body"] extends z.ZodType
  ? { body: z.input<E["body"]> }
  : E["body"] extends "bytes"
    ? { body: Upload }
    : unknown;

export type ServerInput<E extends Endpoint> = UrlInput<E> & BodyInput<E> & { signal?: AbortSignal };

export interface ServerClient {
  url: string;
  /** An endpoint that answers with a file gives its text. */
  call<E extends Endpoint>(
    endpoint: E,
    input: ServerInput<E>,
  ): Promise<E["response"] extends "file" ? string : Answer<E>>;
  /** For a file that is too large to hold. */
  download<E extends Endpoint & { response: "file" }>(endpoint: E, input: ServerInput<E>): AsyncIterable<Uint8Array>;
}

export class ServerError extends InputError {
  constructor(
    cause: ConstructorParameters<typeof InputError>[0],
    /** 0 when the server did not answer. */
    readonly status: number,
  ) {
    super(cause);
  }
}

function parseServerUrl(given: string): string {
  const url = URL.parse(given.includes("://") ? given : `http://${given}`);
  if (url?.protocol === "http:" || url?.protocol === "https:") return url.origin;
  throw new InvalidArgumentError("It must be an address such as http://127.0.0.1:3000.");
}

export function addServerOptions(command: Command): Command {
  return command
    .optionsGroup("Reaching the server:")
    .option("--server <url>", "a server's address; its token comes from ENVCURATOR_TOKEN", parseServerUrl)
    .option("--data-dir <folder>", "the data folder of a server on this machine (default: ~/.local/share/envcurator)");
}

/** Null when no address is given and no server is using the data folder. */
export function findServer(flags: ServerFlags): ServerClient | null {
  const config = loadConfig({ dataDir: flags.dataDir });
  const running = readRunningServer(config.dataDir);
  const url = flags.server ?? running?.url;
  if (url === undefined) return null;
  const isRecorded = running !== null && new URL(running.url).origin === new URL(url).origin;
  const token = config.token ?? (isRecorded ? running.token : null);
  if (token === null) {
    throw new InputError(`Set ENVCURATOR_TOKEN to the token of ${url}. It is in the link that the server printed.`);
  }
  return {
    url,
    call: async (endpoint, input) => readAnswer(url, endpoint, await text(send(url, token, endpoint, input))) as never,
    download: (endpoint, input) => send(url, token, endpoint, input),
  };
}

export function connectToServer(flags: ServerFlags): ServerClient {
  const client = findServer(flags);
  if (client) return client;
  const { dataDir } = loadConfig({ dataDir: flags.dataDir });
  throw new InputError(`No server is using ${dataDir}. Start one with envcurator serve, or give --server.`);
}

/** Yields the body of a successful answer. Not fetch, which gives up on an answer that takes five minutes. */
async function* send<E extends Endpoint>(
  server: string,
  token: string,
  endpoint: E,
  input: ServerInput<E>,
): AsyncIterable<Uint8Array> {
  const { body, signal } = input as { body?: unknown; signal?: AbortSignal };
  const upload = endpoint.body === "bytes" ? (body as Upload) : null;
  const url = new URL(endpointUrl(endpoint, input), server);
  const request = (url.protocol === "https:" ? httpsRequest : httpRequest)(url, {
    method: endpoint.method,
    signal,
    agent: false,
    headers: {
      authorization: `Bearer ${token}`,
      ...(body !== undefined && { "content-type": upload ? "application/octet-stream" : "application/json" }),
      ...(typeof upload?.size === "number" && { "content-length": upload.size }),
    },
  });
  try {
    const response = await new Promise<IncomingMessage>((resolve, reject) => {
      request.on("error", reject).on("response", resolve);
      if (upload) pipeline(upload.chunks(), request).catch(reject);
      else request.end(body === undefined ? undefined : JSON.stringify(body));
    });
    if (response.statusCode! >= 300) throw refusalOf(server, response.statusCode!, await text(response));
    yield* response;
  } catch (error) {
    signal?.throwIfAborted();
    if (error instanceof InputError) throw error;
    const { code, message } = error as NodeJS.ErrnoException;
    throw new ServerError(`${server} did not answer (${code ?? message}). Is the server running?`, 0);
  } finally {
    request.destroy();
  }
}

function readAnswer(server: string, { response }: Endpoint, content: string): unknown {
  if (response === "file") return content;
  const answer = response.safeParse(parseJson(content));
  if (answer.success) return answer.data;
  throw refusalOf(server, 200, content);
}

function refusalOf(server: string, status: number, content: string): ServerError {
  if (status === 401) return new ServerError(`${server} refused the token. Check ENVCURATOR_TOKEN.`, status);
  const refusal = errorSchema.safeParse(parseJson(content)).data?.error;
  if (refusal) return new ServerError(refusal.problems.length > 0 ? refusal.problems : refusal.message, status);
  return new ServerError(`${server} did not answer as this version of EnvCurator does (status ${status}).`, status);
}

function parseJson(content: string): unknown {
  try {
    return JSON.parse(content);
  } catch {
    return undefined;
  }
}

/** By id, else by name, else by name in another letter case. Null when there is none. */
export function matchPool(pools: readonly Pool[], nameOrId: string): Pool | null {
  const matches = [
    pools.filter(({ id }) => id === nameOrId),
    pools.filter(({ name }) => name === nameOrId.trim()),
    pools.filter(({ name }) => environmentKey(name) === environmentKey(nameOrId)),
  ].find(({ length }) => length > 0);
  if (matches && matches.length > 1) {
    const ids = matches.map(({ id }) => id).join(", ");
    throw new InputError(`${matches.length} pools are named "${nameOrId}". Give the id of one: ${ids}.`);
  }
  return matches?.[0] ?? null;
}

export async function findPool(client: ServerClient, nameOrId: string): Promise<Pool> {
  const { pools } = await client.call(listPools, {});
  const pool = matchPool(pools, nameOrId);
  if (pool) return pool;
  const known = pools.length > 0 ? `There are: ${listSome(pools.map(({ name }) => name))}.` : "The server has none.";
  throw new InputError(`No pool is named "${nameOrId}". ${known}`);
}
