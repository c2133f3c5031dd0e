import { nothing, svg } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { pageModel, SHORT_SLIDERS, withModel } from "../../kit/model/page-model.ts";
import { whole } from "../../kit/text/format.ts";
import { blindingBars } from "./blinding.ts";
import { headMap } from "./head-map.ts";
import { params, BLINDED, EXAMPLES, SIZES, WINDOW, type Settings } from "./settings.ts";
import { growth, weightBars } from "./plots.ts";
import type { Recorded } from "./record.ts";
import { ranked, runContext, standingOf, type Run, type Size, sizeAt, within } from "./run.ts";
import { contextTable } from "./table.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

function findingOf(size: Size | undefined, { reminded, blind }: Settings): string {
  if (!size) return "Reading the first pairs.";
  const { pairs, tokens, right, asked, ratio } = size;
  if (blind > 0) {
    const [before, after] = [size.trials[0], size.trials[BLINDED.indexOf(blind)]];
    return `With ${blind} of ${ratio.length} heads blind past ${WINDOW} tokens, it is right ${counted(after.right, "time")} in ${asked}, against ${right}. In prose it guesses ${counted(after.prose.right, "token")}, against ${before.prose.right}.`;
  }
  const clean = ratio.filter((one) => one < 1).length;
  return `After ${pairs} pairs, or ${whole(tokens)} tokens, ${reminded ? "" : "and no reminder, "}the model is right ${counted(right, "time")} in ${asked}. Of ${ratio.length} heads, ${clean} ${clean === 1 ? "has" : "have"} a ratio below 1.`;
}

function panelsOf(
  { show }: Settings,
  frame: Frame,
): Record<"map" | "bars" | "right" | "ratio", Box> {
  const { width, height, narrow } = frame;
  const top = bannerHeight(frame);
  if (narrow) {
    const [middle, low] = [0.5 * width, height - 150];
    const half = (top + low) / 2;
    return {
      map: { left: 0, right: middle - 8, top, bottom: low },
      right: { left: middle + 6, right: width, top, bottom: show === "all" ? half : low },
      ratio: { left: middle + 6, right: width, top: half, bottom: low },
      bars: { left: 0, right: width, top: low + 6, bottom: height },
    };
  }
  const side = Math.min(260, 0.28 * width) + 40;
  const [middle, low] = [(side + width) / 2, height - 200];
  return {
    map: { left: 0, right: side - 40, top, bottom: height },
    bars: { left: side, right: width, top, bottom: low - 14 },
    right: { left: side, right: show === "all" ? middle - 14 : width, top: low, bottom: height },
    ratio: { left: middle + 14, right: width, top: low, bottom: height },
  };
}

const STYLES = `${SHORT_SLIDERS} .controls .slider:has([name=pairs]) { flex-basis: 92px; } .controls .slider:has([name=blind]) { flex-basis: 132px; }`;

export default defineFigure({
  name: "context-recall",
  title: "How a language model recalls its prompt",
  caption:
    "SmolLM2-135M reads a list of names and things, and is asked for one again. A few of its heads find the right word among hundreds of tokens. Press a head to see its weights, or blind the best.",
  ...withModel(params, { stops: true, styles: STYLES }),
  constrain: ({ pairs, blind }) => ({
    pairs: SIZES.findLast((size) => size <= pairs) ?? SIZES[0],
    blind: BLINDED.findLast((count) => count <= blind) ?? 0,
  }),
  presets: Object.entries(EXAMPLES).map(([label, values]) => ({ label, values })),
  height: { wide: 480, narrow: 550 },
  compute: ({ signal }, { line, reminded }, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "task",
      recorded: async () =>
        (await recordings(signal)).find((task) => task.line === line && task.reminded === reminded)
          ?.run,
      live: (model) => runContext(model, { line, reminded }, { signal, progress }),
    }),

  view(run, asked, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const settings = within(run, asked);
    const { source, layers } = run;
    const { pairs, blind } = settings;
    const size = sizeAt(run, pairs);
    const panels = panelsOf(settings, frame);
    const tokens = size?.example.length ?? pairs;
    const map = { tokens, layers, focus: { token: tokens - 1, part: "attention" as const } };
    const opened =
      size && blind > 0
        ? blindingBars(size, size.trials[BLINDED.indexOf(blind)], panels.bars, frame)
        : weightBars(run, size, settings, panels.bars, frame);
    return svg`${banner({ source, where: "Every head, at the last token", map, finding: findingOf(size, settings) }, frame)}
      ${headMap(run, size, settings, panels.map, frame)}${opened}
      ${growth(run, "right", settings, panels.right, frame)}${settings.show === "all" ? growth(run, "ratio", settings, panels.ratio, frame) : nothing}`;
  },

  describe(run, settings) {
    if (run.source === "none") return refusalInWords(run);
    const { pairs, layer, head } = within(run, settings);
    const size = sizeAt(run, pairs);
    const opened = size
      ? ` Head ${head} of layer ${layer}: ${standingOf(size, layer * run.heads + head)}.`
      : "";
    return `A ${run.source} run. ${findingOf(size, settings)}${opened}`;
  },

  table: contextTable,
  used: (run, settings) =>
    run.source === "none"
      ? {}
      : { ...within(run, settings), pairs: sizeAt(run, settings.pairs)?.pairs ?? settings.pairs },
  result(run, settings) {
    if (run.source === "none") return { ...run };
    const { pairs, layer, head } = within(run, settings);
    const size = sizeAt(run, pairs);
    const index = layer * run.heads + head;
    const sizes = run.sizes.map((one) => {
      const [best] = ranked(one);
      const { pairs, tokens, asked, right, ratio } = one;
      return {
        pairs,
        tokens,
        asked,
        right,
        best: { layer: Math.floor(best / run.heads), head: best % run.heads, ratio: ratio[best] },
      };
    });
    return {
      source: run.source,
      sizes,
      ratio: size?.ratio,
      sharpness: size?.sharpness,
      opened: size && {
        ratio: size.ratio[index],
        sharpness: size.sharpness[index],
        weight: size.weight[index],
      },
      blinded: size?.trials[BLINDED.indexOf(settings.blind)],
      prose: size?.trials[0].prose,
      weights: size?.example.bars[index],
    };
  },
  fields: {
    ...SOURCE_FIELDS,
    sizes:
      "Each context, as { pairs, tokens, asked, right, best }, where best has the lowest ratio of the heads that give the target a tenth of their weight",
    ratio: "In the opened context, each head’s interference over signal, at [layer × heads + head]",
    sharpness: "The same for its sharpness",
    opened:
      "The opened head’s own two, and its mean weight on the target, as { ratio, sharpness, weight }",
    blinded:
      "The heads that are blinded, how many questions are then right, and prose, as { heads, right, prose }",
    prose:
      "With none blinded, the tokens of a novel that are asked and right, and the mean surprise, as { asked, right, bits }",
    weights:
      "The opened head’s weights in the first question, as [position, weight, token], or null if not recorded",
  },
});
