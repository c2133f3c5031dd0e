/** Moving rows of keys about. Each function copies: a view would post its whole buffer. */
import type { Slice } from "./plan.ts";
import type { Keys } from "./report.ts";

export function rowsBetween({ data, dim }: Keys, { from, to }: Slice): Float32Array {
  return data.slice(from * dim, to * dim);
}

export function rowsAt({ data, dim }: Keys, rows: Int32Array): Float32Array {
  const gathered = new Float32Array(rows.length * dim);
  rows.forEach((row, place) => {
    gathered.set(data.subarray(row * dim, (row + 1) * dim), place * dim);
  });
  return gathered;
}

export function addInto(total: Float64Array, part: Float64Array): void {
  for (let i = 0; i < total.length; i++) total[i] += part[i];
}
