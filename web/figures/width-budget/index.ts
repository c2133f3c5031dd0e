import { svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { choice, count, seed } from "../../kit/figure/params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { list, percent, whole } from "../../kit/text/format.ts";
import { RANK_VO_DIMS, summarise, widthBudget, type Measure, type Trial } from "./data.ts";
import { rankPanels } from "./ranks.ts";
import { MEASURE_NAMES, pairChart, PAIRS, widthGrid, type Pair } from "./widths.ts";

function describeWidths(trials: Trial[], measure: Measure, pair: Pair): string {
  const [thin, thick] = pair.split("-").map(Number);
  const sides = [
    [thin, thick],
    [thick, thin],
  ].flatMap(([qkDim, voDim]) => {
    const summary = summarise(trials, qkDim, voDim, measure);
    if (!summary) return [];
    return `Query-key width ${qkDim} with value-output width ${voDim} recalls ${percent(summary.mean)} ${MEASURE_NAMES[measure]} (${summary.seeds}).`;
  });
  return sides.join(" ");
}

function describeRanks(trials: Trial[], measure: Measure): string {
  const layers = RANK_VO_DIMS.flatMap((voDim) => {
    const last = trials.findLast((trial) => trial.voDim === voDim);
    if (!last) return [];
    return `a layer of rank at most ${last.layerBound} recalls ${percent(last[measure])} of a database of rank at least ${last.lowerBound}`;
  });
  return layers.length === 0 ? "" : `Counting ${MEASURE_NAMES[measure]}, ${list(layers)}.`;
}

function runOf({ argmax, threshold, ...rest }: Trial): object {
  return { ...rest, recalled: argmax, confident: threshold };
}

const RANKS_WORDS = {
  title: "Recall against the rank of the facts",
  caption:
    "Every dot is an attention layer trained in your browser on random facts. The shading ends at the most rank that the layer can have. Train repeats it all over several seeds.",
};

export default defineFigure({
  name: "width-budget",
  title: "Where to spend a head's width",
  caption:
    "Every score comes from an attention layer trained in your browser on random facts. Cells mirrored across the diagonal have equal parameters. Train repeats it all over several seeds.",
  wordsFor: ({ view }) => (view === "ranks" ? RANKS_WORDS : undefined),
  params: {
    view: choice({
      label: "View",
      initial: "widths",
      options: [
        { value: "widths", label: "Widths" },
        { value: "ranks", label: "Ranks" },
      ],
    }),
    measure: choice({
      label: "Recall",
      about: "Whether the right object must score highest, or reach a probability of 0.95",
      initial: "argmax",
      drawOnly: true,
      options: [
        { value: "argmax", label: "By argmax" },
        { value: "threshold", label: "By threshold" },
      ],
    }),
    pair: choice({
      label: "Pair",
      about: "The mirrored cells that stand out",
      initial: "1-8",
      place: "none",
      drawOnly: true,
      options: PAIRS.map((value) => ({ value, label: `widths ${value.replace("-", " and ")}` })),
    }),
    seeds: count({ label: "Seeds", min: 1, max: 10, initial: 5, place: "folded" }),
    seed: seed({ label: "New seeds", place: "folded" }),
  },
  compute: widthBudget,
  run: { label: "Train", step: ({ trials }) => trials.length },

  height: { wide: 360, narrow: 520 },

  view({ trials }, values, frame) {
    if (values.view === "ranks") return rankPanels(trials, values.measure, frame);
    const { width, height, narrow } = frame;
    const right = narrow ? width : Math.min(420, Math.round(0.48 * width));
    const bottom = narrow ? 238 : height;
    const rest = narrow ? { left: 0, top: bottom + 12 } : { left: right + 48, top: 0 };
    return svg`${widthGrid(trials, values, { left: 0, right, top: 0, bottom }, frame)}
      ${pairChart(trials, values, { ...rest, right: width, bottom: height }, frame)}`;
  },

  describe: ({ trials }, { view, measure, pair }) =>
    `Layers trained: ${whole(trials.length)}. ${view === "ranks" ? describeRanks(trials, measure) : describeWidths(trials, measure, pair)}`,

  table: ({ trials }, { view, measure }) =>
    tableOf(
      "qk_dim,vo_dim,seed,facts,parameters,layer_bound,lower_bound,upper_bound,recalled,confident",
      {
        run: trials.map((trial) => ({
          ...runOf(trial),
          meanOverSeeds:
            view === "widths" ? summarise(trials, trial.qkDim, trial.voDim, measure)?.mean : null,
        })),
      },
    ),
  // It opens on one seed, and a run adds the others in turn.
  used: ({ trials }) => ({ seeds: new Set(trials.map(({ seed }) => seed)).size }),
  idle: ({ trials }, { view }) => ({
    pair: view === "ranks",
    seeds: trials.length === 0,
    seed: trials.length === 0,
  }),

  result: ({ trials }) => ({ runs: trials.map(runOf) }),
  fields: {
    runs: "For each layer trained: `qkDim`, `voDim`, `seed`, `facts`, `parameters`, `layerBound`, the database's `lowerBound` and `upperBound`, and the shares `recalled` by argmax and `confident` at 0.95",
  },
});
