import { downloadZip } from "client-zip";
import { svg } from "lit-html";
import { adapterFiles } from "../../engine/model/adapter.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { pageModel, withModel } from "../../kit/model/page-model.ts";
import { shapeOnShow } from "../../kit/model/shape.ts";
import { reportCard, rowInWords } from "./card.ts";
import { params, EXAMPLES, rowsFor, type Settings } from "./settings.ts";
import { factPanel, PANEL_STYLES } from "./panel.ts";
import { factsOf, keyOf, planOf } from "./plan.ts";
import { leakPlot, searchPlot } from "./plots.ts";
import type { Recorded } from "./record.ts";
import { makeEdits, moved, NOTHING, runEdits, type Run } from "./run.ts";
import { cardTable, leakTable } from "./tables.ts";
import { failureOf, findingOf, siteToken, warningOf, whereOf } from "./words.ts";

const recordings = recorded<Recorded>(
  () => import("./recordings.json", { with: { type: "json" } }),
);

async function adapterZip(settings: Settings): Promise<Blob> {
  const model = pageModel.current;
  if (!model) throw new Error("A recording holds no adapter. Download the model first.");
  const making = makeEdits(model, planOf(settings));
  let step = await making.next();
  while (!step.done) step = await making.next();
  const edited = await model.call("editedMatrix", { layer: 0 });
  const files = Object.entries(adapterFiles(model, edited, step.value));
  return await downloadZip(files.map(([name, input]) => ({ name, input }))).blob();
}

export default defineFigure({
  name: "fact-edit",
  title: "Writing a new fact into a language model",
  caption:
    "One MLP of SmolLM2-135M is given a false fact. The card then asks questions that the edit was not fitted on.",
  ...withModel(params, {
    styles: PANEL_STYLES,
    stops: true,
    more: factPanel,
    panel: { place: "above", height: { wide: 190, narrow: 320 } },
  }),
  presets: Object.entries(EXAMPLES).map(([label, values]) => ({ label, values })),
  height: { wide: 400, narrow: 560 },
  heightFor: (values) => ({ wide: 100 + 30 * rowsFor(values), narrow: 100 + 46 * rowsFor(values) }),
  compute: ({ signal }, settings, { progress }) =>
    answers<Run>({
      model: pageModel.current,
      noun: "edit",
      async recorded() {
        const plan = planOf(settings);
        if (plan.recipes.length === 0) return NOTHING;
        return new Map(Object.entries((await recordings(signal)).edits)).get(keyOf(plan));
      },
      live: (model) => runEdits(model, planOf(settings), { signal, progress }),
    }),

  view(run, settings, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { source, edit, outcome, card, leak } = run;
    const { view } = settings;
    const plan = planOf(settings);
    const failure = failureOf(run);
    const focus = { layer: edit?.layer ?? 0, token: siteToken(run), part: "mlp" as const };
    const map = { tokens: outcome?.tokens.length ?? 1, layers: shapeOnShow().layers, focus };
    const finding = failure ?? findingOf(run, plan, settings);
    const box = { left: 0, right: frame.width, top: bannerHeight(frame), bottom: frame.height };
    return svg`${banner({ source, where: whereOf(run), map, finding, warns: Boolean(failure) }, frame)}${
      view === "card"
        ? reportCard(card, plan, settings, box, frame)
        : view === "leak"
          ? leakPlot(leak ?? [], factsOf(plan).at(-1)?.template, box, frame)
          : searchPlot(edit?.search ?? [], box, frame)
    }`;
  },

  describe(run, settings) {
    if (run.source === "none") return refusalInWords(run);
    const wrong = run.card.filter(({ right }) => !right).slice(0, 10);
    return [
      `A ${run.source} run.`,
      warningOf(run),
      findingOf(run, planOf(settings), settings),
      ...(settings.view === "card" ? wrong.map((row) => rowInWords(row).replace("\n", " ")) : []),
    ]
      .filter(Boolean)
      .join(" ");
  },

  table: leakTable,
  downloads: [
    { label: "Download the card", extension: "card.csv", content: cardTable },
    {
      label: "Download the adapter",
      extension: "zip",
      content: (_, settings) => adapterZip(settings),
    },
  ],
  result: (run) =>
    run.source === "none"
      ? { ...run }
      : {
          ...run,
          ...run.outcome,
          ...run.edit,
          warning: warningOf(run),
          moved: run.leak && moved(run.leak).length,
        },
  fields: {
    ...SOURCE_FIELDS,
    warning:
      "That the answer was not learned, or that the model had no firm answer before; or null",
    layer: "The layer that the latest edit was written to",
    under: "Whether it was filed under the “question” or the “subject”",
    search: "The new answer’s probability before the search for a value, and after each step",
    probability: "The same once the value is written",
    learned: "Whether the model now gives the whole new answer, alone and after other text",
    card: "The questions, as { kind, prompt, before, after, wanted, right }",
    leak: "The edited subject and then the others, as { subject, cosine, weight, before, after, newAnswer }",
    moved: "How many of the others changed their likeliest token",
    asked:
      "How the model continues ask, or else the latest fact, as { before, after } all the edits",
  },
});
