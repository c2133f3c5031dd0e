import { EXAMPLES } from "../../../figures/fact-trace/settings.ts";
import type { Recorded } from "../../../figures/fact-trace/record.ts";
import recordings from "../../../figures/fact-trace/recordings.json" with { type: "json" };
import { handoverOf, swapOf } from "../../../figures/fact-trace/run.ts";
import { chance, percent, whole } from "../../../kit/text/format.ts";
import { claim, setting } from "../../phrases.ts";

const { swaps, survey }: Recorded = recordings.runs;

function traced(example: keyof typeof EXAMPLES): Recorded["swaps"][string] {
  const { prompt, against } = swapOf(EXAMPLES[example]);
  return swaps[`${prompt}\n${against}`];
}

const atLastToken = (grid: number[][]): number[] => grid.map((row) => row[row.length - 1]);

export default function numbers(): Promise<Record<string, string>> {
  const mongolia = traced("Mongolia");
  const { restored, layers, heads } = mongolia;
  const handover = handoverOf({ ...mongolia, restored: restored.stream }, layers) ?? NaN;
  const weights = heads?.onSubject[handover] ?? [];
  const head = weights.indexOf(Math.max(...weights));
  const mlps = atLastToken(restored.mlp);
  claim(
    survey.every((fact) => fact.handover === handover),
    "every fact is handed over in one layer",
  );
  claim(weights.filter((weight) => weight > 0.8).length === 3, "three heads look at the subject");
  claim(Math.max(...atLastToken(traced("Brazil").restored.mlp)) < 0.1, "late MLPs fail Brazil");
  return Promise.resolve({
    handover: whole(handover),
    lastCarried: whole(handover - 1),
    byAttention: chance(atLastToken(restored.attention)[handover]),
    head: whole(head),
    headWeight: percent(weights[head]),
    byHead: percent(heads?.restored[handover][head] ?? NaN),
    lateLayer: whole(mlps.indexOf(Math.max(...mlps))),
    byLateMlps: chance(Math.max(...mlps)),
    surveyed: whole(survey.length),
    brazil: setting(EXAMPLES.Brazil),
    eiffel: setting(EXAMPLES["Eiffel Tower"]),
    invented: setting(EXAMPLES.Zorblatia),
  });
}
