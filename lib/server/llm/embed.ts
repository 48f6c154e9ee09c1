import { embedMany } from "ai";
import { Backoff, type CallOptions } from "./backoff";
import { type ModelEndpoint, providerFor } from "./endpoint";
import { ModelError } from "./model-error";

const BATCH = 32;

/** One vector for each text, in order. Throws `ModelError`. */
export async function embedTexts(
  endpoint: ModelEndpoint,
  modelName: string,
  texts: readonly string[],
  options: CallOptions = {},
): Promise<number[][]> {
  const backoff = new Backoff(endpoint);
  const model = providerFor(endpoint).embeddingModel(modelName);
  const vectors: number[][] = [];
  while (vectors.length < texts.length) {
    const values = texts.slice(vectors.length, vectors.length + BATCH);
    const { embeddings } = await backoff.call(
      (abortSignal) => embedMany({ model, values, abortSignal, maxRetries: 0 }),
      options,
    );
    const dimension = (vectors[0] ?? embeddings[0])?.length;
    if (!dimension || embeddings.length !== values.length || embeddings.some(({ length }) => length !== dimension)) {
      throw new ModelError(
        "setup",
        `${endpoint.url} did not answer with one embedding of the same size for each text.`,
      );
    }
    vectors.push(...embeddings);
  }
  return vectors;
}
