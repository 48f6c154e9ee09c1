import { dot, meanDirection, type Vector } from "../gradients/vectors";

/** Vectors by environment id, as the pool spells it. None is all zero. */
export type Embeddings = ReadonlyMap<string, Float64Array>;

export function unitLength(vector: Vector): Float64Array {
  const direction = Float64Array.from(meanDirection(vector, vector.length));
  const norm = Math.sqrt(dot(direction, direction));
  return direction.map((value) => value / norm);
}
