import type { WidthCapacity } from "#generated/bindings.ts";
import type { Table } from "../../kit/figure/figure.ts";
import { tableOf, type Row } from "../../kit/figure/table.ts";
import type { Findings } from "./findings.ts";
import type { Settings } from "./settings.ts";

export function accuracyTable(found: Findings, { context, target }: Settings): Table {
  const { points, measured, needed, line, widths, dim, numbers } = found;
  const inTheory = ({ dim, numbers, capacity, ratioCapacity }: WidthCapacity): Row => {
    return { dim, numbers, expectedMemories: capacity, expectedAccuracy: target, ratioCapacity };
  };
  return tableOf(
    "record,dim,numbers,memories,expected_memories,accuracy,accuracy_error,expected_accuracy",
    {
      point: points.map((point) => ({ dim, numbers, ...point })),
      capacity: measured.map((one) => ({
        ...inTheory(one),
        memories: one.measuredCapacity,
        accuracy: target,
      })),
      context: [
        {
          dim: needed?.dim,
          numbers: needed?.numbers,
          memories: context,
          expectedAccuracy: needed?.expectedAccuracy,
        },
      ],
      curve: line.map(({ memories, accuracy }) => ({
        dim,
        numbers,
        memories,
        expectedAccuracy: accuracy,
      })),
      chosen_width: [inTheory(found)],
      width: widths.map(inTheory),
    },
  );
}
