import { fsum } from "d3";

/** Whole shares that sum to `total` exactly, by largest remainder. A tie goes to the earlier weight. */
export function apportion(weights: readonly number[], total: number): number[] {
  const sum = fsum(weights);
  const quotas = weights.map((weight) => (total * weight) / sum);
  const counts = quotas.map(Math.floor);
  const order = [...counts.keys()].sort((a, b) => quotas[b]! - counts[b]! - (quotas[a]! - counts[a]!) || a - b);
  for (const index of order.slice(0, total - fsum(counts))) counts[index]!++;
  return counts;
}
