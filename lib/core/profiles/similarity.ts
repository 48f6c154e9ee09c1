/** `dimensions` rises. `values` has length 1, unless it is all zero. */
export interface SparseVector {
  dimensions: number[];
  values: number[];
}

/** Scales `values` in place. */
export function unitVector(dimensions: number[], values: number[]): SparseVector {
  let squares = 0;
  for (let at = 0; at < values.length; at++) squares += values[at]! * values[at]!;
  const norm = Math.sqrt(squares);
  if (norm > 0) for (let at = 0; at < values.length; at++) values[at]! /= norm;
  return { dimensions, values };
}

/** The cosine of two profile vectors. */
export function similarity(a: SparseVector, b: SparseVector): number {
  let sum = 0;
  let i = 0;
  let j = 0;
  while (i < a.dimensions.length && j < b.dimensions.length) {
    const difference = a.dimensions[i]! - b.dimensions[j]!;
    if (difference === 0) sum += a.values[i++]! * b.values[j++]!;
    else if (difference < 0) i++;
    else j++;
  }
  return Math.min(1, sum);
}
