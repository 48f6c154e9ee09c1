import { dot, meanDirection, type Vector } from "../gradients/vectors";

/** Vectors by environment id, as the pool spells it. None is all zero. */
export type Embeddings = ReadonlyMap<string, Float64Array>;

export function unitLength(vector: Vector): Float64Array {
  const direction = new Float64Array(meanDirection(vector, vector.length));
  const norm = Math.sqrt(dot(direction, direction));
  for (let i = 0; i < direction.length; i++) direction[i]! /= norm;
  return direction;
}
