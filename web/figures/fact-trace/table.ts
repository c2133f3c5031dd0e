import type { Table } from "../../kit/figure/figure.ts";
import { tableOf } from "../../kit/figure/table.ts";
import type { Answer } from "../../kit/model/answer.ts";
import { followingCells } from "../../kit/model/following.ts";
import { hasHeads } from "./grid.ts";
import { hidesAnswer, shareRestored, type Run } from "./run.ts";
import type { Settings } from "./settings.ts";

const COLUMNS = "layer,position,token,answer,probability,source,share_restored";

export function traceTable(run: Answer<Run>, settings: Settings): Table {
  if (run.source === "none") return tableOf(COLUMNS, {});
  const { source, tokens, partners, answer, against, heads } = run;
  const restoring = (probability: number): object => ({
    probability,
    shareRestored: hidesAnswer(run) ? Number(shareRestored(run, probability).toFixed(4)) : null,
  });
  const layer = Math.min(settings.layer, run.layers - 1);
  return tableOf(
    COLUMNS,
    {
      state: run.restored.flatMap((row, layer) =>
        row.map((probability, i) => ({
          layer,
          position: i,
          token: tokens[i].text,
          hasCounterpart: partners[i] !== null,
          ...restoring(probability),
        })),
      ),
      head:
        hasHeads(run, settings) &&
        heads?.restored[layer].map((probability, head) => ({
          ...{ layer, head, ...restoring(probability) },
          onSubject: heads.onSubject[layer][head],
          resting: heads.resting[layer][head],
        })),
    },
    {
      source,
      answer: answer.text,
      trueProbability: answer.probability,
      spoiltProbability: against.probability,
      ...followingCells(run.answers),
    },
  );
}
