import { EIFFEL, type Recorded as Traces } from "../../../figures/fact-trace/record.ts";
import traces from "../../../figures/fact-trace/recordings.json" with { type: "json" };
import { keyOf, spoilingOf } from "../../../figures/fact-trace/run.ts";
import { COUNTS, EXAMPLES } from "../../../figures/fact-units/settings.ts";
import type { Recorded } from "../../../figures/fact-units/record.ts";
import units from "../../../figures/fact-units/recordings.json" with { type: "json" };
import fill from "../../../figures/layer-fill/recordings.json" with { type: "json" };
import { setting } from "../../phrases.ts";

export default function numbers(): Promise<Record<string, string>> {
  const { sentences }: Recorded = units.runs;
  const { answer, silenced } = sentences[EXAMPLES.Brazil];
  const recorded: Traces = traces.runs;
  const mlps = recorded.traces[keyOf(spoilingOf(EIFFEL))].restored.mlp;
  const threeQuarters = 0.75 * fill.runs.oldTowns.length;
  const fitting = fill.runs.points.filter(
    ({ share, kept }) => share.value >= 2 / 3 && kept >= threeQuarters,
  );
  const late = mlps.map((row) => row[row.length - 1]);
  const [most, next] = late.toSorted((a, b) => b - a);
  return Promise.resolve({
    eiffel: setting(EIFFEL),
    last: String(mlps[0].length - 1),
    best: String(late.indexOf(most)),
    secondBest: String((most + next) / 2),
    language: setting({ sentence: EXAMPLES.Brazil }),
    portuguese: String(answer.id),
    fewest: String(COUNTS[silenced.findIndex(({ likeliest }) => likeliest.id !== answer.id)]),
    threeQuarters: String(threeQuarters),
    mostFacts: String(Math.max(...fitting.map(({ facts }) => facts))),
  });
}
