import { svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { fieldWidths, SHORT_SLIDERS, pageModel, withModel } from "../../kit/model/page-model.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance } from "../../kit/text/format.ts";
import { grid } from "./grid.ts";
import { headBars } from "./heads.ts";
import { params, EXAMPLES } from "./settings.ts";
import type { Recorded } from "./record.ts";
import { handoverOf, runTrace, swapOf, type Run } from "./run.ts";
import { findingOf, RESTORING, warningOf } from "./words.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

export default defineFigure({
  name: "fact-trace",
  title: "Where a language model carries a fact",
  caption:
    "SmolLM2-135M reads the sentence about another subject, with one state copied in from the true sentence. The redder a cell, the more of the true answer that state brings back.",
  ...withModel(params, {
    stops: true,
    styles:
      SHORT_SLIDERS + fieldWidths({ sentence: [56, 100], subject: [22, 50], other: [22, 50] }),
  }),
  presets: Object.entries(EXAMPLES).map(([label, values]) => ({ label, values })),
  height: { wide: 480, narrow: 550 },
  compute: ({ signal }, settings, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "sentence",
      async recorded() {
        const { prompt, against } = swapOf(settings);
        const { swaps } = await recordings(signal);
        const run = swaps[`${prompt}\n${against}`] as Recorded["swaps"][string] | undefined;
        return run && { ...run, restored: run.restored[settings.view] };
      },
      live: (model) => runTrace(model, swapOf(settings), settings.view, { signal, progress }),
    }),

  view(run, asked, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const settings = { ...asked, layer: Math.min(asked.layer, run.layers - 1) };
    const { width, height, narrow } = frame;
    const warning = warningOf(run);
    const finding = warning ?? findingOf(run, settings);
    const top = bannerHeight(frame) + (narrow ? 10 : 6);
    const side = width - Math.max(290, 0.34 * width);
    const map = {
      left: 0,
      right: narrow ? width : side - 36,
      top,
      bottom: narrow ? height - 178 : height,
    };
    const heads = narrow
      ? { left: 0, right: width, top: height - 174, bottom: height }
      : { left: side, right: width, top: top - 20, bottom: height - 70 };
    return svg`${banner({ source: run.source, where: RESTORING[settings.view], finding, warns: Boolean(warning) }, frame)}
      ${grid(run, settings, map, frame)}${headBars(run, settings.layer, heads, frame)}`;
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
          `${RESTORING[settings.view]} does most at layer ${best.layer} and ${quotedToken(run.tokens[best.token])}: ${chance(best.probability)}.`;
    return [`A ${run.source} run.`, warningOf(run), findingOf(run, settings), found]
      .filter(Boolean)
      .join(" ");
  },

  table: (run) => ({
    columns: ["layer", "position", "token", "answer", "probability", "source"],
    rows:
      run.source === "none"
        ? []
        : run.restored.flatMap((row, layer) =>
            row.map((probability, i) => [
              layer,
              i,
              run.tokens[i].text,
              run.answer.text,
              probability,
              run.source,
            ]),
          ),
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
    warning: "Why the model may not know this fact, or null",
    tokens: "The true sentence’s tokens, as { id, text }",
    answer: "Its likeliest next token, as { id, text, probability }",
    against:
      "The other sentence’s tokens and answer, and the probability that it gives the true answer",
    partners: "The position in the other sentence that each token is copied to, or null",
    restored: "The true answer’s probability with one state restored, at [layer][token]",
    handover:
      "In the stream’s view, the layer from which the last token restores most of the answer",
    heads:
      "At the last token, each head’s weight onSubject and what it has restored alone, at [layer][head]",
  },
});
