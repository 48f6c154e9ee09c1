/** `dimensions` rises. `values` has length 1, unless it is all zero. */
export interface SparseVector {
  dimensions: number[];
  values: number[];
}

export function unitVector(dimensions: number[], values: number[]): SparseVector {
  const norm = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0));
  return { dimensions, values: norm > 0 ? values.map((value) => value / norm) : values };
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
