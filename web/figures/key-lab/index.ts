import { shorten } from "../../formats/wording.ts";
import { defineFigure, type ComputeContext } from "../../kit/figure/figure.ts";
import { choice, count, flag, seed } from "../../kit/figure/params.ts";
import { loadCode } from "../../kit/load/code.ts";
import { TREATMENTS } from "../../kit/report/capacities.ts";
import { stores } from "../../kit/stores/params.ts";
import { FIELDS, studyResult, studyTable } from "./exports.ts";
import { panel, STYLES } from "./panel.ts";
import { uploadOf } from "./roles.ts";
import { sampleUpload } from "./sample.ts";
import { searchExample } from "./search/questions.ts";
import { study } from "./study.ts";
import type { Upload } from "./upload.ts";
import { chartOf, CHARTS, HEIGHT, SHOWS, view } from "./view.ts";
import { describeStudy, filesOf } from "./wording.ts";
import { reasonOf } from "../../kit/text/words.ts";

export default defineFigure({
  name: "key-lab",
  title: "How well a set of keys can be told apart",
  caption:
    "Drop in embeddings, a key cache or a checkpoint to see how many of those keys each store could keep apart. The file stays on your machine.",
  params: {
    chart: choice({
      label: "Chart",
      about: "Which chart of the stores and the keys is shown",
      initial: "capacity",
      drawOnly: true,
      options: CHARTS,
    }),
    treatment: choice({
      label: "Keys",
      about: "The keys as they are, less their mean, or centred and then whitened",
      initial: "raw",
      options: TREATMENTS,
    }),
    stores: { ...stores(), drawOnly: true, place: "folded" },
    seed: seed({
      label: "New subsets",
      about: "Chooses the subsets behind each curve and, where pairs are sampled, that sample",
      place: "folded",
    }),
    keys: choice({
      label: "Source",
      about: "The sample, an example with queries, or the file that the reader gave this figure",
      initial: "sample",
      place: "none",
      options: [
        { value: "sample", label: "Sample" },
        { value: "search", label: "Search example" },
        { value: "yours", label: "Yours" },
      ],
    }),
    pairs: count({
      label: "Pairs listed",
      about: "How many close pairs, and confused queries, are listed in full",
      min: 1,
      max: 1000,
      stops: [10, 20, 50, 100, 200, 500, 1000],
      initial: 10,
      place: "folded",
    }),
    exact: flag({
      label: "Compare every pair",
      about: "Even past 2³⁶ multiply-adds, where far pairs are otherwise sampled",
      initial: false,
      place: "folded",
    }),
    show: choice({
      label: "Show",
      about: "Which drawing is shown when there are queries",
      initial: "search",
      drawOnly: true,
      place: "none",
      options: SHOWS,
    }),
  },
  input: { noun: "keys", param: "keys", open: uploadOf },

  async *compute(engine, values, { input, progress }: ComputeContext<Upload>) {
    // A reader that fails to load says so when a file needs it.
    const readers = loadCode(() => import("./readers.ts")).catch(() => undefined);
    const upload =
      values.keys === "search"
        ? await searchExample({ signal: engine.signal, progress })
        : (input ?? (await sampleUpload(engine, progress)));
    try {
      yield* study(engine, upload, values, progress);
      await readers;
    } catch (cause) {
      // The last good result stays on screen, so the message must say which file it is about.
      const reason = reasonOf(cause);
      throw new Error(`${shorten(upload.file.name, 60)}: ${reason}`, { cause });
    }
  },

  height: HEIGHT,
  view,
  describe: (data, { stores }) => describeStudy(data, stores),
  table: studyTable,
  used: ({ upload, report }, { keys, treatment }) => ({
    // Only the samples say what they are about.
    keys: keys === "yours" && upload.about ? "sample" : keys,
    treatment: treatment === "whitened" && !report.whitened ? "centred" : treatment,
    exact: report.exact,
  }),
  idle(data, choices) {
    const chart = chartOf(data, choices);
    return {
      show: !data.report.retrieval,
      chart: chart !== choices.chart,
      stores: chart !== "capacity" && chart !== "curves",
      pairs: chart !== "pairs" && chart !== "confused",
    };
  },
  source: (data) => ["Source", filesOf(data)],
  result: (data, { treatment }) => studyResult(data, treatment),
  fields: FIELDS,
  panel: { place: "above", showsErrors: true, render: panel },
  styles: STYLES,
  downloads: [
    {
      label: "Download JSON",
      extension: "json",
      content: (data, { treatment }) =>
        `${JSON.stringify(studyResult(data, treatment), null, 2)}\n`,
    },
  ],
});
