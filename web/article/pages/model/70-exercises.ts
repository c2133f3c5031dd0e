import { EXAMPLES as SWAPS } from "../../../figures/fact-trace/outline.ts";
import traces from "../../../figures/fact-trace/recordings.json" with { type: "json" };
import { COUNTS, EXAMPLES } from "../../../figures/fact-units/outline.ts";
import type { Recorded } from "../../../figures/fact-units/record.ts";
import units from "../../../figures/fact-units/recordings.json" with { type: "json" };
import { OLD_FACTS } from "../../../figures/layer-fill/facts.ts";
import fill from "../../../figures/layer-fill/recordings.json" with { type: "json" };
import { setting } from "../../phrases.ts";

export default function numbers(): Promise<Record<string, string>> {
  const { sentences }: Recorded = units.runs;
  const { answer, silenced } = sentences[EXAMPLES.Brazil];
  return Promise.resolve({
    brazil: setting(SWAPS.Brazil),
    handover: String(traces.runs.survey[0].handover),
    language: setting({ sentence: EXAMPLES.Brazil }),
    portuguese: String(answer.id),
    fewest: String(COUNTS[silenced.findIndex(({ likeliest }) => likeliest.id !== answer.id)]),
    threeQuarters: String(0.75 * OLD_FACTS.length),
    twoThirds: String(
      Math.ceil((2 / 3) * Math.max(...fill.runs.points.map(({ tested }) => tested))),
    ),
  });
}
