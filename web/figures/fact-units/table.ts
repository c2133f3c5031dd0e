import type { Table } from "../../kit/figure/figure.ts";
import { tableOf, type Row } from "../../kit/figure/table.ts";
import type { Answer } from "../../kit/model/answer.ts";
import { followingCells } from "../../kit/model/following.ts";
import type { Run } from "./run.ts";
import { COUNTS, type Settings } from "./settings.ts";

const COLUMNS =
  "place,layer,unit,contribution,activation,favourite,answer_rank,probability_if_silenced_to_here,source";

function unitRows({ strongest, silenced }: Run, { show, silence }: Settings): Row[] {
  const tried = show === "unit" ? [silence] : COUNTS;
  return strongest.map(({ favours, rank, fires, ...unit }, i) => ({
    place: i + 1,
    ...unit,
    ...(show !== "silence" && {
      favourite: favours[0].text,
      answerRank: rank,
      firesAfter: fires?.length ? fires[0].before + fires[0].token : null,
    }),
    probabilityIfSilencedToHere: tried.includes(i + 1)
      ? silenced[COUNTS.indexOf(i + 1)].probability
      : null,
  }));
}

function curveRows({ silenced, random, others }: Run): Row[] {
  return COUNTS.flatMap((count, i) => [
    {
      silenced: count,
      which: "strongest",
      probability: silenced[i].probability,
      nowSays: silenced[i].likeliest.text,
    },
    { silenced: count, which: "random", probability: random[i] },
    ...others.map(({ prompt, probabilities }) => ({
      silenced: count,
      which: "strongest",
      otherFact: prompt,
      probability: probabilities[i],
    })),
  ]);
}

export function unitsTable(run: Answer<Run>, settings: Settings): Table {
  if (run.source === "none") return tableOf(COLUMNS, {});
  const { source, answer, low, high, layers, units } = run;
  const { show, pick: place } = settings;
  const picked = show !== "silence" && run.strongest[place - 1];
  const width = (layers * units) / low.length;
  return tableOf(
    COLUMNS,
    {
      unit: unitRows(run, settings),
      rest: low.map((lowest, i) => ({
        layer: Math.floor((i * width) / units),
        firstUnit: (i * width) % units,
        lowest,
        highest: high[i],
      })),
      silencing: show !== "unit" && curveRows(run),
      match: picked && picked.fires?.map((match) => ({ place, match })),
      favoured: picked && picked.favours.map(({ text }) => ({ place, favoured: text })),
    },
    {
      source,
      answer: answer.text,
      answerProbability: answer.probability,
      ...followingCells(run.answers),
    },
  );
}
