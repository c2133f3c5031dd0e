import { nothing, svg } from "lit-html";
import type { Box } from "../../kit/draw/axes.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { withAnswerRow } from "../../kit/model/answer-row.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import {
  FOLLOWING_FIELDS,
  ifFollowing,
  noteAbout,
  quotedWord,
  tokenInWords,
  warningAbout,
} from "../../kit/model/following.ts";
import { SHORT_SLIDERS, pageModel, withModel } from "../../kit/model/page-model.ts";
import { promptOf, SUBJECT_STYLES } from "../../kit/model/sentence.ts";
import { chance, decimal, list } from "../../kit/text/format.ts";
import { unitBars } from "./bars.ts";
import { silencingCurve } from "./curve.ts";
import { memory, MEMORY_HEIGHT } from "./memory.ts";
import { params, COUNTS, EXAMPLES, type Settings } from "./settings.ts";
import type { Recorded } from "./record.ts";
import { runUnits, type Run } from "./run.ts";
import { unitsTable } from "./table.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

const HEIGHTS = {
  all: { wide: 460, narrow: 630 },
  unit: { wide: 410, narrow: 480 },
  silence: { wide: 340, narrow: 470 },
};

const BARS = "Each bar is what units of SmolLM2-135M add to the answer’s score.";
const PICK = "Pick one to see the texts that fire it and the tokens that it favours";
const WORDS = {
  all: {
    title: "The MLP units that give a language model its answer",
    caption: `${BARS} ${PICK}, and silence the strongest to make the model forget.`,
  },
  unit: { title: "What one MLP unit of a language model remembers", caption: `${BARS} ${PICK}.` },
  silence: {
    title: "Silencing the MLP units behind a language model’s answer",
    caption: `${BARS} Silence the strongest to make the model forget.`,
  },
};

const STYLES = `${SHORT_SLIDERS}${SUBJECT_STYLES}
&[data-show="unit"] .slider:has([name=silence]), &[data-show="silence"] .slider:has([name=pick]) { display: none; }`;

function findingOf(
  { answers, answer, silenced }: Run,
  silence: number,
): { finding: string; warns: boolean } {
  const { text, warns } = noteAbout(answers);
  if (silence === 0) {
    const firing = `With every unit firing, ${tokenInWords(answers.followed)} gets ${chance(answer.probability)}.`;
    return { finding: `${text} ${firing}`.trim(), warns };
  }
  const { probability, likeliest } = silenced[COUNTS.indexOf(silence)];
  const still = likeliest.id === silenced[0].likeliest.id ? "still" : "now";
  const says =
    likeliest.id === answer.id
      ? `It is ${still} the likeliest.`
      : `The model ${still} says ${quotedWord(likeliest)}.`;
  const units = silence === 1 ? "its strongest unit" : `its ${silence} strongest units`;
  const fall = `goes from ${chance(answer.probability)} to ${chance(probability)}`;
  return { finding: `Without ${units}, ${quotedWord(answer)} ${fall}. ${says}`, warns: false };
}

function panelsOf({ show }: Settings, frame: Frame): Record<"bars" | "curve" | "memory", Box> {
  const { width, height, narrow } = frame;
  const top = bannerHeight(frame) + (narrow ? 20 : 30);
  const low = height - (show === "silence" ? 0 : MEMORY_HEIGHT[narrow ? "narrow" : "wide"] + 6);
  const split = Math.min(0.55 * width, width - 300);
  const whole = { left: 34, right: width, top, bottom: low - 42 };
  const curve = { ...whole, left: 40, right: width - 70 };
  const memory = { left: 0, right: width, top: low + 6, bottom: height };
  const middle = (top + low) / 2;
  if (show === "unit") return { bars: whole, curve, memory };
  return narrow
    ? { bars: { ...whole, bottom: middle - 56 }, curve: { ...curve, top: middle + 18 }, memory }
    : { bars: { ...whole, right: split - 24 }, curve: { ...curve, left: split + 40 }, memory };
}

export default defineFigure({
  name: "fact-units",
  ...WORDS.all,
  wordsFor: ({ show }) => WORDS[show],
  ...withModel(params, { stops: true, fades: true, ...withAnswerRow(STYLES) }),
  constrain: ({ silence }) => ({ silence: COUNTS.findLast((count) => count <= silence) ?? 0 }),
  presets: Object.entries(EXAMPLES).map(([label, sentence]) => ({
    label,
    values: { sentence, answer: "" },
  })),
  height: HEIGHTS.all,
  heightFor: ({ show }) => HEIGHTS[show],
  compute: ({ signal }, settings, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "sentence",
      async recorded() {
        const runs = new Map(Object.entries((await recordings(signal)).sentences));
        return ifFollowing(runs.get(promptOf(settings)), settings.answer);
      },
      live: (model) => runUnits(model, promptOf(settings), settings.answer, { signal, progress }),
    }),

  view(run, settings, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { source, tokens, layers } = run;
    const { show, silence, pick } = settings;
    const panels = panelsOf(settings, frame);
    const map = {
      tokens: tokens.length,
      layers,
      focus: { token: tokens.length - 1, part: "mlp" as const },
    };
    return svg`${banner({ source, where: "Every MLP, at the last token", map, ...findingOf(run, silence) }, frame)}
      ${unitBars(run, settings, panels.bars, frame)}
      ${show === "unit" ? nothing : silencingCurve(run, silence, panels.curve, frame)}
      ${show === "silence" ? nothing : memory(run, pick, panels.memory, frame)}`;
  },

  describe(run, { silence, pick, show }) {
    if (run.source === "none") return refusalInWords(run);
    const found = `A ${run.source} run. ${findingOf(run, silence).finding}`;
    if (show === "silence") return found;
    const { layer, unit, contribution, favours, fires } = run.strongest[pick - 1];
    const picked = `Unit ${unit} of layer ${layer} adds ${decimal(contribution)} to a score of ${decimal(run.logit, 1)}, and favours ${list(favours.map(quotedWord))}.`;
    const texts = fires?.length
      ? ` It fires hardest after “${fires[0].before}${fires[0].token}”.`
      : "";
    return `${found} ${picked}${texts}`;
  },

  table: unitsTable,
  idle: (_, { show }) => ({ pick: show === "silence" }),
  result: (run, { silence }) =>
    run.source === "none"
      ? { ...run }
      : {
          ...run,
          warning: warningAbout(run.answers),
          counts: COUNTS,
          now: run.silenced[COUNTS.indexOf(silence)],
        },
  fields: {
    ...SOURCE_FIELDS,
    ...FOLLOWING_FIELDS,
    answer: "The answer’s token that is followed, as { id, text, probability }",
    logit: "Its score, counted from the mean score",
    total: "What all the units together add to that",
    strongest:
      "The units that add most, as { layer, unit, contribution, activation, favours, rank, fires }",
    counts: "How many units are silenced in each trial",
    silenced: "For each count, the answer’s probability and the likeliest token",
    now: "The same for the count that is chosen",
    random: "For each count, the answer’s probability if the units are random",
    others: "Other facts, as { prompt, probabilities }, with the same strongest units silenced",
  },
});
