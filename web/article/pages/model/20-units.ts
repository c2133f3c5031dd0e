import { params, COUNTS, EXAMPLES } from "../../../figures/fact-units/settings.ts";
import type { Recorded } from "../../../figures/fact-units/record.ts";
import recordings from "../../../figures/fact-units/recordings.json" with { type: "json" };
import { chance, decimal, whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

const { sentences, survey }: Recorded = recordings.runs;

export default function numbers(): Promise<Record<string, string>> {
  const { layers, units, logit, strongest, answer, silenced, others } =
    sentences[EXAMPLES.Mongolia];
  const named = params.pick.initial;
  const [five, ten] = [5, 10].map((count) => COUNTS.indexOf(count));
  const favours = (pick: number, text: string): boolean =>
    strongest[pick - 1].favours.some((token) => token.text === text);
  claim(favours(1, ",") && favours(named, " Raj"), "the two units favour what the text says");
  claim(
    others.every(({ probabilities }) => probabilities[ten] > 0.5),
    "other facts keep their answers",
  );
  const { own, random, neighbour } = survey.forgotten;
  return Promise.resolve({
    all: whole(layers * units),
    logit: decimal(logit, 1),
    strongest: decimal(strongest[0].contribution, 1),
    named: whole(named),
    namedRank: whole(strongest[named - 1].rank),
    before: chance(answer.probability),
    afterFive: chance(silenced[five].probability),
    afterTen: chance(silenced[ten].probability),
    instead: silenced[ten].likeliest.text.trim(),
    facts: whole(survey.facts),
    silenced: whole(survey.silenced),
    own: whole(own),
    random: random === 0 ? "none" : whole(random),
    neighbour: whole(neighbour),
  });
}
