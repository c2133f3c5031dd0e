import type { Recorded } from "../../../figures/lens/record.ts";
import recordings from "../../../figures/lens/recordings.json" with { type: "json" };
import { arrivalOf } from "../../../figures/lens/run.ts";
import { EXAMPLES, NIGERIA } from "../../../figures/lens/settings.ts";
import { chance, whole } from "../../../kit/text/format.ts";
import { claim, setting } from "../../phrases.ts";

const runs: Recorded = recordings.runs;

/** A candidate that is missing gives NaN, which fails the build. */
function idOf(start: string): string {
  return String(runs[NIGERIA].guesses.at(-1)?.find(({ text }) => text === start)?.id ?? NaN);
}

export default function numbers(): Promise<Record<string, string>> {
  const { vocabulary, width, layers, units, heads } = recordings.config;
  const [kenya, france] = [runs[EXAMPLES.Kenya], runs[EXAMPLES.France].answers];
  const best = kenya.guesses.map(([{ text }]) => text);
  const capital = best.indexOf(" capital");
  const reworded = `${EXAMPLES.France} the city of`;
  claim(
    best[capital + 1] === " city" && !/\p{L}/u.test(best.slice(1, capital).join("")),
    "punctuation gives way to capital and then city",
  );
  claim(
    france.likeliest.text === " the" && france.wording?.ending === " the city of",
    "France needs another wording",
  );
  return Promise.resolve({
    capitalLayer: whole(capital),
    arrival: whole(arrivalOf(kenya) ?? NaN),
    chance: chance(kenya.answers.followed.probability),
    france: setting({ sentence: EXAMPLES.France }),
    paris: chance(france.followed.probability),
    reworded: setting({ sentence: reworded }),
    rewordedParis: chance(runs[reworded].answers.followed.probability),
    lagosId: idOf(" Lag"),
    abujaId: idOf(" Abu"),
    nigeria: setting({ sentence: NIGERIA }),
    vocabulary: whole(vocabulary),
    width: whole(width),
    layers: whole(layers),
    units: whole(units),
    heads: whole(heads),
  });
}
