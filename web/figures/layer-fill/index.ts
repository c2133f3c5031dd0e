import { svg } from "lit-html";
import { defineFigure } from "../../kit/figure/figure.ts";
import { loadCode } from "../../kit/load/code.ts";
import { answers, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { SHORT_SLIDERS, pageModel, withModel } from "../../kit/model/page-model.ts";
import { filled } from "../../kit/model/sentence.ts";
import { shapeOnShow } from "../../kit/model/shape.ts";
import { whole } from "../../kit/text/format.ts";
import { COUNTRIES, FACTS, factsFor, OLD_FACTS, params, SIZES } from "./settings.ts";
import { fillPlot, standing, STORES } from "./plots.ts";
import recordings from "./recordings.json" with { type: "json" };
import { runFill, type Run } from "./run.ts";

const RECORDED = recordings.runs as Run;
/** The sentence's tokens, and the one that ends an invented name. */
const PLACE = { tokens: 10, token: 4 };

/** The curves do not depend on the watched sentence, so any sentence may be shown with them. */
function recordedFor(prompt: string): Run {
  if (prompt === params.sentence.initial) return RECORDED;
  return {
    ...RECORDED,
    watched: null,
    points: RECORDED.points.map((point) => ({ ...point, watched: null })),
  };
}

const layerOf = (source: string): number =>
  (source === "live" ? factsFor(shapeOnShow()) : FACTS).layer;

function findingOf({ names, watched }: Run, source: string): string {
  if (source === "recorded" && !watched) {
    return `Your sentence has no recording. To watch it, ${pageModel.current ? "" : "download the model and "}fill the layer live.`;
  }
  if (names.length === 0)
    return `${pageModel.otherName ? "Finding a value for each country, then inventing" : "Inventing"} names.`;
  return `The first new fact is “${filled(FACTS.pattern, names[0])} ${COUNTRIES[0]}”.`;
}

export default defineFigure({
  name: "layer-fill",
  title: "How many new facts fit in one layer",
  caption:
    "Invented facts are written into one MLP of SmolLM2-135M, in three ways. At each size the model is asked for some of them, and for capitals that it knew before.",
  ...withModel(params, { styles: SHORT_SLIDERS }),
  constrain: ({ facts }) => ({ facts: SIZES.findLast((size) => size <= facts) ?? SIZES[0] }),
  height: { wide: 440, narrow: 560 },
  // A live fill takes a minute, so it waits to be asked for.
  compute({ signal }, { sentence }, { progress, running }) {
    const prompt = sentence.replace(/ +$/, "");
    return answers<Run>({
      model: running ? pageModel.current : undefined,
      noun: "sentence",
      recorded: () => recordedFor(prompt),
      async *live(model) {
        const { default: prepared } = await loadCode(
          () => import("./prepared.json", { with: { type: "json" } }),
          { signal },
        );
        // They are values for one model's stream, and mean nothing to another.
        const values = model.name === recordings.model ? prepared.parts : undefined;
        yield* runFill(model, values, prompt, { signal, progress });
      },
    });
  },
  run: {
    label: "Fill it live",
    step: (run) => (run.source === "none" ? 0 : run.points.length),
    when: () => pageModel.current !== undefined,
  },

  view(run, { facts }, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { width, height, narrow } = frame;
    const { source, layers } = run;
    const top = bannerHeight(frame) - (narrow ? 2 : 0);
    const table = { left: 0, right: width, top: height - 84, bottom: height };
    const bottom = table.top - 8;
    const [first, second] = narrow
      ? [
          { left: 0, right: width, top, bottom: (top + bottom) / 2 },
          { left: 0, right: width, top: (top + bottom) / 2, bottom },
        ]
      : [
          { left: 0, right: width / 2 - 14, top, bottom },
          { left: width / 2 + 14, right: width, top, bottom },
        ];
    const map = {
      tokens: PLACE.tokens,
      layers,
      focus: { layer: layerOf(source), token: PLACE.token, part: "mlp" as const },
    };
    return svg`${banner({ source, where: `Layer ${layerOf(source)}’s MLP, at the town`, map, finding: findingOf(run, source) }, frame)}
      ${fillPlot(run, "recalled", facts, first, frame)}${fillPlot(run, "kept", facts, second, frame)}
      ${standing(run, facts, table, narrow)}`;
  },

  describe(run, { facts }) {
    if (run.source === "none") return refusalInWords(run);
    const counts = run.points
      .filter((point) => point.facts === facts)
      .map(
        ({ store, recalled, tested, kept }) =>
          `${STORES[store].name} recalls ${recalled} of ${tested}, and keeps ${kept} of ${OLD_FACTS.length} old facts.`,
      );
    const found = counts.length > 0 ? counts.join(" ") : "It has not got that far.";
    return `A ${run.source} run, with ${whole(facts)} facts written into layer ${layerOf(run.source)}. ${found}`;
  },

  table: (run) => ({
    columns: [
      "store",
      "facts",
      "tested",
      "recalled",
      "read_error",
      "old_tested",
      "old_kept",
      "watched_token",
      "source",
    ],
    rows:
      run.source === "none"
        ? []
        : run.points.map(({ store, facts, tested, recalled, readError, kept, watched }) => [
            store,
            facts,
            tested,
            recalled,
            readError,
            OLD_FACTS.length,
            kept,
            watched?.text,
            run.source,
          ]),
  }),
  result: (run) =>
    run.source === "none"
      ? { ...run }
      : { ...run, ...run.crowding, dim: run.units, oldFacts: OLD_FACTS.length },
  fields: {
    ...SOURCE_FIELDS,
    points:
      "One for each size and store, as { store, facts, tested, recalled, readError, kept, watched }",
    oldFacts: "How many old facts are asked",
    watched:
      "The watched sentence’s likeliest token before any writing, or null if it was not asked",
    dim: "The keys’ dimension",
    effectiveDim: "One over the mean squared cosine of the new keys",
    meanCosine: "Their mean cosine",
  },
});
