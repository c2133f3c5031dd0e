import { nothing, svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { withAnswerRow } from "../../kit/model/answer-row.ts";
import {
  answers,
  recorded,
  refusalInWords,
  SOURCE_FIELDS,
  Unusable,
} from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { FOLLOWING_FIELDS, ifFollowing } from "../../kit/model/following.ts";
import {
  fieldWidths,
  SHORT_SLIDERS,
  pageModel,
  ranAnother,
  withModel,
} from "../../kit/model/page-model.ts";
import { MODELS, USUAL } from "../../kit/model/recorded-models.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance } from "../../kit/text/format.ts";
import { grid, hasHeads } from "./grid.ts";
import { headBars } from "./heads.ts";
import { params, EXAMPLES } from "./settings.ts";
import type { Recorded } from "./record.ts";
import { handoverOf, hidesAnswer, keyOf, runTrace, spoilingOf, type Run } from "./run.ts";
import { traceTable } from "./table.ts";
import { findingOf, RESTORING, warningOf } from "./words.ts";

const RECORDINGS = {
  "smollm2-135m": recorded<Recorded>(() => import("./recordings.json", { with: { type: "json" } })),
  gpt2: recorded<Recorded>(() => import("./recordings-gpt2.json", { with: { type: "json" } })),
};

const STYLES = `${SHORT_SLIDERS}${fieldWidths({ sentence: [56, 100], subject: [22, 50], other: [22, 50] })}
&[data-show="map"] .slider { display: none; }`;

export default defineFigure({
  name: "fact-trace",
  title: "Where a language model carries a fact",
  caption:
    "SmolLM2-135M reads the sentence with its subject spoilt, and one state copied in from the true sentence. The redder a cell, the more of the lost answer that state brings back.",
  ...withModel(params, { stops: true, ...withAnswerRow(STYLES) }),
  presets: Object.entries(EXAMPLES).map(([label, values]) => ({
    label,
    values: { ...values, answer: "" },
  })),
  height: { wide: 460, narrow: 550 },
  heightFor: ({ show }) => ({ wide: 460, narrow: show === "map" ? 440 : 550 }),
  compute: ({ signal }, settings, { progress }) =>
    answers<Run>({
      model: settings.model === USUAL ? pageModel.current : undefined,
      noun: "sentence",
      async recorded() {
        const key = keyOf(spoilingOf(settings));
        const { traces } = await RECORDINGS[settings.model](signal);
        const run = ifFollowing(new Map(Object.entries(traces)).get(key), settings.answer);
        if (run || settings.model === USUAL)
          return run && { ...run, restored: run.restored[settings.view] };
        throw new Unusable(
          `${MODELS[settings.model].name} has no recording of this sentence`,
          "It has Kenya and Darwin. For any other, choose the page’s own model.",
        );
      },
      live: (model) => runTrace(model, spoilingOf(settings), settings, { signal, progress }),
    }),

  view(run, asked, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const settings = { ...asked, layer: Math.min(asked.layer, run.layers - 1) };
    const { width, height, narrow } = frame;
    const warning = warningOf(run);
    const finding = warning ?? findingOf(run, settings);
    const top = bannerHeight(frame) + (narrow ? 10 : 6);
    const side = width - Math.max(290, 0.34 * width);
    const beside = hasHeads(run, settings);
    const map = {
      left: 0,
      right: beside && !narrow ? side - 36 : width,
      top,
      bottom: beside && narrow ? height - 178 : height,
    };
    const heads = narrow
      ? { left: 0, right: width, top: height - 174, bottom: height }
      : { left: side, right: width, top: top - 20, bottom: height - 70 };
    return svg`${banner({ source: run.source, of: MODELS[settings.model].name, where: RESTORING[settings.view], finding, warns: Boolean(warning) }, frame)}
      ${grid(run, settings, map, frame)}${beside ? headBars(run, settings.layer, heads, frame) : nothing}`;
  },

  describe(run, settings) {
    if (run.source === "none") return refusalInWords(run);
    const cells = run.restored.flatMap((row, layer) =>
      row.map((probability, token) => ({ layer, token, probability })),
    );
    const [best] = cells.sort((a, b) => b.probability - a.probability);
    const handover = settings.view === "stream" ? handoverOf(run, run.layers) : undefined;
    const found =
      handover !== undefined
        ? `From layer ${handover} up, the last token’s stream restores the answer.`
        : cells.length > 0 &&
          hidesAnswer(run) &&
          `${RESTORING[settings.view]} does most at layer ${best.layer} and ${quotedToken(run.tokens[best.token])}: ${chance(best.probability)}.`;
    return [
      `A ${run.source} run.`,
      warningOf(run),
      hidesAnswer(run) && findingOf(run, settings),
      found,
    ]
      .filter(Boolean)
      .join(" ");
  },

  table: traceTable,
  used: (run, { layer }) =>
    run.source === "none" ? {} : { layer: Math.min(layer, run.layers - 1) },
  idle: (run, settings) => ({
    layer: run.source === "none" || !hasHeads(run, settings),
    model: ranAnother(run),
  }),
  result: (run, { view }) =>
    run.source === "none"
      ? { ...run }
      : {
          ...run,
          warning: warningOf(run),
          handover: view === "stream" ? handoverOf(run, run.layers) : null,
        },
  fields: {
    ...SOURCE_FIELDS,
    ...FOLLOWING_FIELDS,
    tokens: "The true sentence’s tokens, as { id, text }",
    answer: "The answer’s token that is followed, as { id, text, probability }",
    against:
      "The other sentence’s tokens and answer, and the probability that it gives the true answer",
    partners: "The position in the other sentence that each token is copied to, or null",
    restored: "The true answer’s probability with one state restored, at [layer][token]",
    handover:
      "In the stream’s view, the layer from which the last token restores most of the answer",
    heads:
      "At the last token, each head’s weight onSubject, which leaves out the first token, its weight resting there, and what it has restored alone, at [layer][head]; null under noise",
  },
});
