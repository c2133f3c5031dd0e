/** The figure's exports as CSV. Their columns are public. */
import { toCsv } from "../../formats/csv.ts";
import type { Table } from "../../kit/figure/figure.ts";
import type { Answer } from "../../kit/model/answer.ts";
import { inWords } from "../../kit/world/changes.ts";
import type { World } from "../../kit/world/world.ts";
import { changesOf } from "./map.ts";
import type { Run } from "./run.ts";

export function leakTable(run: Answer<Run>): Table {
  const { source } = run;
  return {
    columns: [
      "subject",
      "cosine",
      "weight",
      "token_before",
      "token_after",
      "new_answer_before",
      "new_answer_after",
      "source",
    ],
    rows: (source === "none" ? [] : (run.leak ?? [])).map((one) => {
      const { subject, cosine, weight, before, after, newAnswer } = one;
      return [subject, cosine, weight, before.text, after.text, ...newAnswer, source];
    }),
  };
}

export function townTable({ towns, source }: Run & { source: string }, world: World): Table {
  return {
    columns: ["town", "country", "now", "source"],
    rows: changesOf(world, towns).map((change) => [
      ...Object.values(inWords(world, change)),
      source,
    ]),
  };
}

export function cardTable(run: Answer<Run>): string {
  if (run.source === "none" || run.card.length === 0)
    throw new Error("Nothing to save: the card has no rows yet.");
  return toCsv({
    columns: ["kind", "prompt", "before", "after", "right", "source"],
    rows: run.card.map(({ kind, prompt, before, after, right }) => [
      kind,
      prompt,
      before,
      after,
      String(right),
      run.source,
    ]),
  });
}
