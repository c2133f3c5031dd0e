import type { Recorded } from "../../../figures/context-recall/record.ts";
import context from "../../../figures/context-recall/recordings.json" with { type: "json" };
import { COUNTRIES, OLD_FACTS } from "../../../figures/layer-fill/settings.ts";
import fill from "../../../figures/layer-fill/recordings.json" with { type: "json" };
import { whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

export default function numbers(): Promise<Record<string, string>> {
  const { sizes } = (context.runs as unknown as Recorded)[0].run;
  const { pairs, tokens, right, asked } = sizes[sizes.length - 1];
  const takes = (store: string): number =>
    Math.max(
      ...fill.runs.points
        .filter(
          (point) =>
            point.store === store &&
            point.recalled >= 0.85 * point.tested &&
            point.kept >= 0.8 * OLD_FACTS.length,
        )
        .map(({ facts }) => facts),
    );
  claim(
    takes("keeping") === 1024 && takes("outer-product") === 16,
    "a layer takes a thousand facts, or a dozen or two",
  );
  claim(tokens > 1000 && Math.abs(right / asked - 0.5) < 0.1, "the model misses about half");
  return Promise.resolve({
    units: whole(fill.config.units),
    countries: whole(COUNTRIES.length),
    pairs: whole(pairs),
  });
}
