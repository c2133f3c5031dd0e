import { downloadZip } from "client-zip";
import { svg, type SVGTemplateResult } from "lit-html";
import { adapterFiles } from "../../engine/model/adapter.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import {
  answers,
  keptToRecordings,
  recorded,
  refusalInWords,
  SOURCE_FIELDS,
  type Answer,
} from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { pageModel, withModel } from "../../kit/model/page-model.ts";
import { shapeOnShow } from "../../kit/model/shape.ts";
import { inWords } from "../../kit/world/changes.ts";
import { loadWorld, type World } from "../../kit/world/world.ts";
import { changesOf, movedTowns } from "./map.ts";
import { reportCard, rowInWords } from "./card.ts";
import { params, EXAMPLES, rowsFor, type Settings } from "./settings.ts";
import { factPanel, PANEL_STYLES } from "./panel.ts";
import { chosenSite, factsOf, keyOf, planOf, type Plan } from "./plan.ts";
import { leakPlot, searchPlot } from "./plots.ts";
import type { Recorded } from "./record.ts";
import { makeEdits, moved, NOTHING, runEdits } from "./run.ts";
import { editTable } from "./table.ts";
import { failureOf, findingOf, siteToken, warningOf, whereOf, type Shown } from "./words.ts";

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

function townsOf({ world, towns }: Shown): unknown {
  return world && towns && changesOf(world, towns).map((change) => inWords(world, change));
}

function picture(run: Shown, plan: Plan, settings: Settings, frame: Frame): SVGTemplateResult {
  const box = { left: 0, right: frame.width, top: bannerHeight(frame), bottom: frame.height };
  const fact = factsOf(plan).at(-1);
  if (run.world) return movedTowns(run.world, run.towns, fact?.subject ?? "", box, frame);
  if (settings.view === "leak") return leakPlot(run.leak ?? [], fact?.template, box, frame);
  if (settings.view === "search") return searchPlot(run.edit?.search ?? [], box, frame);
  return reportCard(run.card, plan, settings, box, frame);
}

export default defineFigure({
  name: "fact-edit",
  title: "Writing a new fact into a language model",
  caption:
    "One MLP of SmolLM2-135M is given a false fact. It is then asked questions that the edit was not fitted on.",
  ...withModel(params, {
    styles: PANEL_STYLES,
    stops: true,
    more: factPanel,
    panel: { place: "above", height: { wide: 190, narrow: 346 } },
  }),
  presets: Object.entries(EXAMPLES).map(([label, values]) => ({ label, values })),
  height: { wide: 400, narrow: 560 },
  heightFor: (values) =>
    values.view === "map"
      ? { wide: 480, narrow: 310 }
      : { wide: 100 + 30 * rowsFor(values), narrow: 100 + 46 * rowsFor(values) },
  compute({ signal }, settings, { progress }): AsyncIterable<Answer<Shown>> {
    const mapped = settings.view === "map";
    const worldIfMapped = async (): Promise<World | undefined> =>
      mapped ? await loadWorld(signal) : undefined;
    return answers<Shown>({
      model: pageModel.current,
      noun: "edit",
      async recorded() {
        const plan = planOf(settings);
        const runs = new Map(Object.entries((await recordings(signal)).edits));
        const run = plan.recipes.length === 0 ? NOTHING : runs.get(keyOf(plan));
        return run && { ...run, world: await worldIfMapped(), recordedPlans: [...runs.keys()] };
      },
      async *live(model) {
        const world = await worldIfMapped();
        for await (const run of runEdits(model, planOf(settings), mapped, { signal, progress }))
          yield { ...run, world };
      },
    });
  },

  view(run, settings, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { source, edit, outcome, recordedPlans } = run;
    const plan = planOf(settings);
    const failure = failureOf(run);
    const focus = { layer: edit?.layer ?? 0, token: siteToken(run), part: "mlp" as const };
    const map = { tokens: outcome?.tokens.length ?? 1, layers: shapeOnShow().layers, focus };
    const finding = failure ?? findingOf(run, plan, settings);
    const leadsOn = (changes: object): boolean =>
      recordedPlans?.includes(keyOf(planOf({ ...settings, ...changes }))) ?? true;
    return svg`${banner({ source, where: whereOf(run), map, finding, warns: Boolean(failure) }, frame)}${picture(run, plan, settings, keptToRecordings(frame, leadsOn))}`;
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

  table: editTable,
  used(_, settings) {
    const { layer, under } = chosenSite(settings);
    return { under, layer: settings.layer === null ? null : layer };
  },
  idle: (_, { view, answer }) => ({
    sentence: answer.trim() === "",
    subject: answer.trim() === "",
    tested: view !== "leak",
    ask: view !== "card",
    questions: view !== "card",
  }),
  downloads: [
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
          towns: townsOf(run),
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
    towns: "In the map’s view, the towns that the model knew, as { town, country, now }",
    asked:
      "How the model continues ask, or else the latest fact, as { before, after } all the edits",
  },
});
