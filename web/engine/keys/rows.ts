/** Moving rows of keys about. Each function copies: a view would post its whole buffer. */
import type { Slice } from "./plan.ts";
import type { Keys } from "./report.ts";

export function rowsBetween({ data, dim }: Keys, { from, to }: Slice): Keys {
  return { data: data.slice(from * dim, to * dim), dim };
}

export function rowsAt({ data, dim }: Keys, rows: Int32Array): Keys {
  const gathered = new Float32Array(rows.length * dim);
  rows.forEach((row, place) => {
    gathered.set(data.subarray(row * dim, (row + 1) * dim), place * dim);
  });
  return { data: gathered, dim };
}
