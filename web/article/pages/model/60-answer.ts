import type { Recorded } from "../../../figures/context-recall/record.ts";
import context from "../../../figures/context-recall/recordings.json" with { type: "json" };
import fill from "../../../figures/layer-fill/recordings.json" with { type: "json" };
import { COUNTRIES } from "../../../figures/layer-fill/settings.ts";
import census from "../../../figures/world-map/recordings.json" with { type: "json" };
import { significant, whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

/** In bits a parameter, from Allen-Zhu and Li. */
const TRAINED = 2;

export default function numbers(): Promise<Record<string, string>> {
  const { sizes } = (context.runs as unknown as Recorded)[0].run;
  const { pairs, tokens, right, asked } = sizes[sizes.length - 1];
  const { points, oldTowns } = fill.runs;
  const full = points
    .filter(({ store, share }) => store === "keeping" && share.value >= 0.85)
    .slice(-1)[0];
  const { known } = census.runs;
  claim(
    full.facts === 1024 && Math.abs(full.kept / oldTowns.length - 0.5) < 0.08,
    "a layer takes a thousand facts, and loses half of its towns",
  );
  claim(tokens > 1000 && Math.abs(right / asked - 0.5) < 0.1, "the model misses about half");
  return Promise.resolve({
    known: significant(known.towns.value),
    bits: significant(known.bits.value),
    countries: whole(COUNTRIES.length),
    perParameter: significant(full.bitsPerParameter),
    gap: significant(TRAINED / full.bitsPerParameter, 1),
    pairs: whole(pairs),
  });
}
