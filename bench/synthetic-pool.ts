import { randomNormal } from "d3";
import { seededRandom } from "@/lib/core/random";

export interface SyntheticPool {
  trajectories: { environment: string; abilities: string[] }[];
  gradients: Record<string, number[]>;
}

const EPISODES = 40;
const CORE = 6;
const SOFT = 6;

/** Environments with about 6 core and 6 soft abilities each, drawn with Zipf-like popularity. */
export function syntheticPool(size: { environments: number; abilities: number; width: number }): SyntheticPool {
  const random = seededRandom(1);
  const normal = randomNormal.source(random)();
  const pool: SyntheticPool = { trajectories: [], gradients: {} };
  for (let index = 0; index < size.environments; index++) {
    const environment = `env-${index}`;
    const own = new Set<string>();
    while (own.size < CORE + SOFT) own.add(`ability_${Math.floor((size.abilities + 1) ** random())}`);
    for (let episode = 0; episode < EPISODES; episode++) {
      pool.trajectories.push({
        environment,
        abilities: [...own].filter((_, rank) => random() < (rank >= SOFT ? 0.8 : 0.25)),
      });
    }
    pool.gradients[environment] = Array.from({ length: size.width }, () => Math.fround(normal()));
  }
  return pool;
}

export function asSafetensors(gradients: SyntheticPool["gradients"]): Uint8Array<ArrayBuffer> {
  const tensors = Object.entries(gradients).map(([id, { length }], index) => [
    id,
    { dtype: "F32", shape: [length], data_offsets: [index * length * 4, (index + 1) * length * 4] },
  ]);
  const header = Buffer.from(JSON.stringify(Object.fromEntries(tensors)));
  const parts = [BigUint64Array.of(BigInt(header.length)), Float32Array.from(Object.values(gradients).flat())];
  return new Uint8Array(Buffer.concat([Buffer.from(parts[0]!.buffer), header, Buffer.from(parts[1]!.buffer)]));
}
