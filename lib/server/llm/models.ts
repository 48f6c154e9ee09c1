import { z } from "zod";
import { Backoff } from "./backoff";
import { endpointFetch, type ModelEndpoint, withoutKey } from "./endpoint";
import { answerError } from "./model-error";

const size = z.int().positive().optional().catch(undefined);
const listSchema = z.object({ data: z.array(z.object({ id: z.string(), max_model_len: size, context_length: size })) });

export interface ServedModel {
  id: string;
  /** Where the endpoint states it, as vLLM does. */
  contextTokens: number | null;
}

export function listModels(endpoint: ModelEndpoint, signal?: AbortSignal): Promise<ServedModel[]> {
  async function send(abort: AbortSignal): Promise<ServedModel[]> {
    const response = await endpointFetch(endpoint)(`${endpoint.url}/models`, { signal: abort });
    if (!response.ok) throw answerError(endpoint, response.status, await response.text());
    const list = listSchema.safeParse(await response.json().catch(() => null)).data;
    if (!list) throw answerError(endpoint, response.status, "");
    return list.data.map((model) => ({
      id: withoutKey(model.id, 12),
      contextTokens: model.max_model_len ?? model.context_length ?? null,
    }));
  }
  return new Backoff(endpoint).call(send, { signal, timeoutMs: 10_000, retry: false });
}
