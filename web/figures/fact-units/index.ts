import { svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { SHORT_SLIDERS, pageModel, withModel } from "../../kit/model/page-model.ts";
import { doubtAbout, promptOf } from "../../kit/model/sentence.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance, decimal, list } from "../../kit/text/format.ts";
import { favoured, unitBars } from "./bars.ts";
import { silencingCurve } from "./curve.ts";
import { params, COUNTS, EXAMPLES } from "./settings.ts";
import type { Recorded } from "./record.ts";
import { runUnits, type Run } from "./run.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

function findingOf({ answer, silenced }: Run, silence: number): string {
  const name = quotedToken(answer);
  if (silence === 0)
    return `With every unit firing, the model says ${name}, at ${chance(answer.probability)}.`;
  const { probability, likeliest } = silenced[COUNTS.indexOf(silence)];
  const says =
    likeliest.id === answer.id
      ? "It is still the likeliest."
      : `The model now says ${quotedToken(likeliest)}.`;
  const units = silence === 1 ? "its strongest unit" : `its ${silence} strongest units`;
  return `Without ${units}, ${name} gets ${chance(probability)}. ${says}`;
}

export default defineFigure({
  name: "fact-units",
  title: "The MLP units that give a language model its answer",
  caption:
    "Each bar is what units of SmolLM2-135M add to the answer’s score. Pick one to see the tokens that its value favours, and silence the strongest to make the model forget.",
  ...withModel(params, { stops: true, fades: true, styles: SHORT_SLIDERS }),
  constrain: ({ silence }) => ({ silence: COUNTS.findLast((count) => count <= silence) ?? 0 }),
  presets: Object.entries(EXAMPLES).map(([label, sentence]) => ({ label, values: { sentence } })),
  height: { wide: 450, narrow: 550 },
  compute: ({ signal }, { sentence }, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "sentence",
      recorded: async () =>
        new Map(Object.entries((await recordings(signal)).sentences)).get(promptOf(sentence)),
      live: (model) => runUnits(model, promptOf(sentence), { signal, progress }),
    }),

  view(run, settings, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { width, height, narrow } = frame;
    const { source, tokens, layers } = run;
    const doubt = settings.silence === 0 ? doubtAbout(run.answer) : undefined;
    const top = bannerHeight(frame) + (narrow ? 20 : 34);
    const side = Math.min(0.6 * width, width - 300);
    const bars = {
      left: 34,
      right: narrow ? width : side - 24,
      top,
      bottom: narrow ? top + 140 : height - 122,
    };
    const words = {
      left: 0,
      right: bars.right,
      top: bars.bottom + (narrow ? 48 : 54),
      bottom: height,
    };
    const curve = {
      left: 40 + (narrow ? 0 : side),
      right: width - 70,
      top: narrow ? words.top + 102 : top,
      bottom: narrow ? height - 42 : bars.bottom,
    };
    const map = {
      tokens: tokens.length,
      layers,
      focus: { token: tokens.length - 1, part: "mlp" as const },
    };
    const finding = doubt ?? findingOf(run, settings.silence);
    return svg`${banner({ source, where: "Every MLP, at the last token", map, finding, warns: Boolean(doubt) }, frame)}
      ${unitBars(run, settings, bars, frame)}${favoured(run, settings.pick, words)}
      ${silencingCurve(run, settings.silence, curve, frame)}`;
  },

  describe(run, { silence, pick }) {
    if (run.source === "none") return refusalInWords(run);
    const { layer, unit, contribution, favours } = run.strongest[pick - 1];
    const picked = `Unit ${unit} of layer ${layer} adds ${decimal(contribution)} to a score of ${decimal(run.logit, 1)}, and favours ${list(favours.map(quotedToken))}.`;
    return [`A ${run.source} run.`, doubtAbout(run.answer), findingOf(run, silence), picked]
      .filter(Boolean)
      .join(" ");
  },

  table: (run) => ({
    columns: [
      "place",
      "layer",
      "unit",
      "contribution",
      "activation",
      "favourite",
      "answer_rank",
      "probability_if_silenced_to_here",
      "source",
    ],
    rows:
      run.source === "none"
        ? []
        : run.strongest.map(({ layer, unit, contribution, activation, favours, rank }, i) => [
            i + 1,
            layer,
            unit,
            contribution,
            activation,
            favours[0].text,
            rank,
            COUNTS.includes(i + 1) ? run.silenced[COUNTS.indexOf(i + 1)].probability : null,
            run.source,
          ]),
  }),
  result: (run, { silence }) =>
    run.source === "none"
      ? { ...run }
      : {
          ...run,
          warning: doubtAbout(run.answer),
          counts: COUNTS,
          now: run.silenced[COUNTS.indexOf(silence)],
        },
  fields: {
    ...SOURCE_FIELDS,
    warning: "Why the model may not know this fact, or null",
    answer: "The likeliest next token, as { id, text, probability }",
    logit: "Its score, counted from the mean score",
    total: "What all the units together add to that",
    strongest:
      "The units that add most, as { layer, unit, contribution, activation, favours, rank }",
    counts: "How many units are silenced in each trial",
    silenced: "For each count, the answer’s probability and the likeliest token",
    now: "The same for the count that is chosen",
    random: "For each count, the answer’s probability if the units are random",
    others: "Other facts, as { prompt, probabilities }, with the same strongest units silenced",
  },
});
