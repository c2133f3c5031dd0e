// Matrices cross from C++ as flat lists, row by row.

export type Pair = readonly [number, number];
export type Rows = readonly (readonly number[])[];

export function rowsOf(flat: Float64Array, columns: number): Rows {
  return Array.from({ length: flat.length / columns }, (_, row) => [
    ...flat.subarray(row * columns, (row + 1) * columns),
  ]);
}

/** One row of a matrix of two columns. */
export function pairAt(flat: Float64Array, row = 0): Pair {
  return [flat[2 * row] ?? NaN, flat[2 * row + 1] ?? NaN];
}

export function pairsOf(flat: Float64Array): Pair[] {
  return Array.from({ length: flat.length / 2 }, (_, row) => pairAt(flat, row));
}

/** `Shape` as it arrives, with the fields in `Lists` still flat. */
export type Flat<Shape, Lists extends string> = Omit<Shape, Lists> & Record<Lists, Float64Array>;
