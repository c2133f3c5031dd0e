/** Typed arrays and matrices as ordinary arrays, for results small enough to draw in full. */
import type { Matrix } from "#generated/bindings.ts";

export type Rows = readonly (readonly number[])[];

export function rowsOf({ data, dim }: Matrix): number[][] {
  return Array.from({ length: data.length / dim }, (_, row) => [
    ...data.subarray(row * dim, (row + 1) * dim),
  ]);
}

export type Unpacked<Result> = Result extends Matrix
  ? Rows
  : Result extends Float64Array
    ? number[]
    : { [Key in keyof Result]: Unpacked<Result[Key]> };

function unpack(value: unknown): unknown {
  if (typeof value !== "object" || value === null) return value;
  if (value instanceof Float64Array) return [...value];
  if (Array.isArray(value)) return value.map(unpack);
  if ("data" in value && value.data instanceof Float64Array) return rowsOf(value as Matrix);
  return Object.fromEntries(Object.entries(value).map(([key, field]) => [key, unpack(field)]));
}

/** Unpacks all the doubles in a result, however deep. */
export function unpacked<Result>(result: Result): Unpacked<Result> {
  return unpack(result) as Unpacked<Result>;
}

/** Frees a buffer at once, where that can be done. The collector lets 100 MB of them pile up. */
export function discard(buffer: ArrayBuffer & { transfer?(size: number): unknown }): void {
  if (buffer.byteLength > 0) buffer.transfer?.(0);
}
