import { svg } from "lit-html";
import { unpacked } from "../../engine/runtime/arrays.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { count, flag } from "../../kit/figure/params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { decimal, list, percent } from "../../kit/text/format.ts";
import { keptPanel } from "./kept.ts";
import { lookupTable } from "./table.ts";

const NARROW_TABLE_HEIGHT = 318;
const WIDE_PANEL_WIDTH = 290;

export default defineFigure({
  name: "attention-lookup",
  title: "Attention looks up earlier words",
  caption:
    "Step through the sentence to see where each word looks. Without the softmax, the growing cache collapses into one matrix. The vectors are illustrative, not learned.",
  params: {
    token: count({ label: "Word", about: "The position that asks", min: 1, max: 7, initial: 6 }),
    softmax: flag({
      label: "Softmax",
      about: "Without it, the scores are the weights",
      initial: true,
    }),
    tied: flag({
      label: "One vector for all",
      about: "Each token's own vector is its query, key and value",
      initial: false,
    }),
  },
  play: { param: "token", every: 1100 },
  compute: async (engine, values) => unpacked(await engine.call("attentionLookup", values)),
  height: { wide: 372, narrow: 478 },

  view(lookup, _values, frame) {
    const { width, height, narrow } = frame;
    const table = narrow
      ? { left: 0, right: width, top: 0, bottom: NARROW_TABLE_HEIGHT }
      : { left: 0, right: width - WIDE_PANEL_WIDTH - 24, top: 0, bottom: height };
    const panel = narrow
      ? { left: 0, right: width, top: NARROW_TABLE_HEIGHT + 6, bottom: height }
      : { left: width - WIDE_PANEL_WIDTH, right: width, top: 84, bottom: height - 64 };
    return svg`${lookupTable(frame, table, lookup)}${keptPanel(panel, lookup, narrow)}`;
  },

  describe({ words, weights, collapsed, storedNumbers }, { token }) {
    const shares = weights.map(
      (weight, i) => `“${words[i] ?? ""}” ${collapsed ? decimal(weight, 1) : percent(weight)}`,
    );
    const kept = collapsed ? "one matrix, which gives the same output," : "every key and value,";
    return `The word “${words[token - 1] ?? ""}” gives these weights: ${list(shares)}. The layer keeps ${kept} in ${storedNumbers} numbers.`;
  },

  table: ({ words, scores, weights, keys, values, query, output, collapsed, storedNumbers }) =>
    tableOf(
      "position,word,score,weight",
      {
        word: scores.map((score, i) => ({
          position: i + 1,
          word: words[i],
          score,
          weight: weights[i],
          key: keys[i],
          value: values[i],
        })),
      },
      { query, output, storedNumbers, matrix: collapsed?.matrix, matrixOutput: collapsed?.output },
    ),
  result: ({ words, scores, weights, output, collapsed, storedNumbers }) => ({
    words,
    scores,
    weights,
    output,
    matrixOutput: collapsed?.output ?? null,
    storedNumbers,
  }),
  fields: {
    words: "The whole sentence",
    scores: "The query's dot product with each key so far",
    weights: "The weight of each value so far",
    output: "The weighted sum of the values, taken pair by pair",
    matrixOutput: "The sum of outer products times the query; null with the softmax",
    storedNumbers: "How many numbers the layer must keep for the next token",
  },
});
