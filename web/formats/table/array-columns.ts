/** A choice among the columns of an array, which have places but no names. */
import type { Tensor } from "../tensor.ts";
import { listed } from "../wording.ts";
import { pickColumn, pickColumns, type ColumnChoice } from "./picks.ts";
import { MOST_CELLS } from "../limits.ts";

function leftOut(kept: number[], width: number): string[] {
  return [...kept, width].flatMap((at, place) => {
    const from = (kept[place - 1] ?? -1) + 1;
    return from === at ? [] : at - from === 1 ? `${at}` : `${from + 1} to ${at}`;
  });
}

export function withColumns(tensor: Tensor, { columns, labelColumn }: ColumnChoice): Tensor {
  const labelled = labelColumn !== undefined && labelColumn !== false;
  if ((columns === undefined && !labelled) || tensor.shape.length < 2) return tensor;
  const width = tensor.shape[tensor.shape.length - 1];
  if (width > MOST_CELLS) throw new Error("Columns can be chosen among at most 262,144.");
  const label = labelled ? pickColumn(labelColumn, { width }) : undefined;
  const key = pickColumns(columns ?? `1-${width}`, { width }).filter((at) => at !== label);
  const gaps = leftOut(key, width);
  return {
    ...tensor,
    shape: tensor.shape.with(-1, key.length),
    notes: [
      ...tensor.notes,
      ...(gaps.length > 0
        ? [`Left out of the key, counting from 1: column ${listed(gaps, 500)}.`]
        : []),
    ],
    columnName: (at) => `column ${key[at] + 1}`,
    async fill(destination, slice) {
      await tensor.fill(
        { ...destination, columns: destination.columns.map((at) => key[at]) },
        slice,
      );
      if (label === undefined) return {};
      const rowLabels: string[] = [];
      const put = (i: number, _: number, value: number): boolean =>
        Boolean((rowLabels[i] = String(value)));
      await tensor.fill({ rows: destination.rows, columns: Float64Array.of(label), put }, slice);
      return { rowLabels };
    },
  };
}
