import type { Recorded } from "../../../figures/fact-units/record.ts";
import recordings from "../../../figures/fact-units/recordings.json" with { type: "json" };
import { SAMPLE } from "../../../figures/fact-units/sample.ts";
import { COUNTS, EXAMPLES } from "../../../figures/fact-units/settings.ts";
import { chance, decimal, whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

const { sentences, survey }: Recorded = recordings.runs;

export default function numbers(): Promise<Record<string, string>> {
  const { layers, units, logit, strongest, answer, answers, silenced } = sentences[EXAMPLES.Kenya];
  const five = silenced[COUNTS.indexOf(5)];
  const matches = (pick: number, pattern: RegExp): boolean =>
    strongest[pick - 1].fires?.filter(({ before }) => pattern.test(before)).length === 3;
  const favoured = strongest[1].favours.map(({ text }) => text);
  claim(
    matches(2, /highland city$|Lagos.*capital$|capital of Texas$/) &&
      [" capitals", " cities"].every((word) => favoured.includes(word)),
    "the second unit is about capitals",
  );
  claim(matches(7, /Kampala|East Africa|Arusha/), "the seventh is about East Africa");
  claim(
    answers.words.some(({ text, first }) => text === " Mombasa" && first === five.likeliest.id),
    "the silenced model begins Mombasa",
  );
  const { own, random, neighbour } = survey.forgotten;
  return Promise.resolve({
    all: whole(layers * units),
    sampled: whole(SAMPLE.length),
    kenya: EXAMPLES.Kenya,
    logit: decimal(logit, 1),
    strongest: decimal(strongest[0].contribution, 1),
    before: chance(answer.probability),
    afterFive: chance(five.probability),
    instead: five.likeliest.text.trim(),
    facts: whole(survey.facts),
    silenced: whole(survey.silenced),
    own: whole(own),
    random: random === 0 ? "none" : whole(random),
    neighbour: whole(neighbour),
  });
}
