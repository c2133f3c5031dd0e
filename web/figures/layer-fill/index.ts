import { svg, type SVGTemplateResult } from "lit-html";
import { heading, type Box } from "../../kit/draw/axes.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { loadCode } from "../../kit/load/code.ts";
import { answers, recorded, refusalInWords, SOURCE_FIELDS } from "../../kit/model/answer.ts";
import { banner, bannerHeight, refusalView } from "../../kit/model/banner.ts";
import { SHORT_SLIDERS, pageModel, withModel } from "../../kit/model/page-model.ts";
import { promptOf } from "../../kit/model/sentence.ts";
import { shapeOnShow } from "../../kit/model/shape.ts";
import { significant, whole } from "../../kit/text/format.ts";
import { atlas, type Mark } from "../../kit/world/atlas.ts";
import { inWords, markOf, type Change } from "../../kit/world/changes.ts";
import { CREDIT, loadWorld, type World } from "../../kit/world/world.ts";
import { FACTS, factsFor, params, realTowns, SIZES, type Settings } from "./settings.ts";
import { fillPlot, standing, STORES } from "./plots.ts";
import { runFill, type Point, type Run } from "./run.ts";

type Shown = Run & { world: World };

const recording = recorded<Run>(() => import("./recordings.json", { with: { type: "json" } }));

/** The question's tokens, and the one that ends an invented name. */
const PLACE = { tokens: 8, token: 6 };

/** The curves do not depend on the watched sentence, so any sentence may be shown with them. */
function withoutWatched(run: Run): Run {
  return {
    ...run,
    watched: null,
    points: run.points.map((point) => ({ ...point, watched: null })),
  };
}

const watchedOf = (settings: Settings): string =>
  settings.sentence.trim() === "" ? "" : promptOf(settings);

const layerOf = (source: string): number =>
  (source === "live" ? factsFor(shapeOnShow()) : FACTS).layer;

/** During a live run, the nearest size that it has reached. */
function pointOf({ points }: Run, { store, facts }: Settings): Point | undefined {
  return points.findLast((point) => point.store === store && point.facts <= facts);
}

function changesOf({ world, oldTowns }: Shown, point: Point | undefined): Change[] {
  const towns = realTowns(world);
  return oldTowns.map((place, i) => ({
    town: towns[place],
    now: point?.countries[i] ?? towns[place].country,
  }));
}

function findingOf(run: Run, settings: Settings, source: string): string {
  if (source === "recorded" && !run.watched && settings.sentence.trim() !== "") {
    return `Your sentence has no recording. To watch it, ${pageModel.current ? "" : "download the model and "}fill the layer live.`;
  }
  const point = pointOf(run, settings);
  if (!point)
    return `${pageModel.otherName ? "Finding a value for each country, then inventing" : "Inventing"} towns.`;
  const { facts, recalled, tested, kept, bitsPerParameter } = point;
  return `With ${whole(facts)} written, it recalls ${recalled} of ${tested} new towns, or ${significant(bitsPerParameter)} bits a parameter, and still places ${kept} of ${run.oldTowns.length} real ones.`;
}

function oldTowns(run: Shown, settings: Settings, panel: Box, frame: Frame): SVGTemplateResult {
  const point = pointOf(run, settings);
  const marks: Mark[] = changesOf(run, point).map((change) => markOf(run.world, change));
  const key = { lit: "Still placed", lost: "Lost" };
  return svg`${heading(panel, "Real towns that it knew", STORES[settings.store].name)}
    ${atlas(run.world, { marks, key }, { ...panel, top: panel.top + 20 }, frame)}`;
}

export default defineFigure({
  name: "layer-fill",
  title: "How many new facts fit in one layer",
  caption:
    "Invented towns are written into one MLP of SmolLM2-135M, in three ways. At each size the model is asked for some of them, and for real towns, from GeoNames, that it knew before.",
  ...withModel(params, { styles: SHORT_SLIDERS }),
  constrain: ({ facts }) => ({ facts: SIZES.findLast((size) => size <= facts) ?? SIZES[0] }),
  height: { wide: 460, narrow: 510 },
  // A live fill takes minutes, so it waits to be asked for.
  compute: ({ signal }, settings, { progress, running }) =>
    answers<Shown>({
      model: running ? pageModel.current : undefined,
      noun: "sentence",
      async recorded() {
        const usual = watchedOf(settings) === params.sentence.initial;
        const [run, world] = await Promise.all([recording(signal), loadWorld(signal)]);
        return { ...(usual ? run : withoutWatched(run)), world };
      },
      async *live(model) {
        const { default: prepared } = await loadCode(
          () => import("./prepared.json", { with: { type: "json" } }),
          { signal },
        );
        const world = await loadWorld(signal);
        // They are values for one model's stream, and mean nothing to another.
        const values = model.name === prepared.model ? prepared.parts : undefined;
        for await (const run of runFill(model, values, watchedOf(settings), { signal, progress }))
          yield { ...run, world };
      },
    }),
  run: {
    label: "Fill it live",
    step: (run) => (run.source === "none" ? 0 : run.points.length),
    when: () => pageModel.current !== undefined,
  },

  view(run, settings, frame) {
    if (run.source === "none") return refusalView(run, frame);
    const { width, height, narrow } = frame;
    const { source, layers } = run;
    const top = bannerHeight(frame) - (narrow ? 2 : 0);
    const table = { left: 0, right: width, top: height - (narrow ? 72 : 84), bottom: height };
    const bottom = table.top - (narrow ? 0 : 8);
    const [first, second] = narrow
      ? [
          { left: 0, right: width, top, bottom: top + 170 },
          { left: 0, right: width, top: top + 172, bottom },
        ]
      : [
          { left: 0, right: 0.4 * width, top, bottom },
          { left: 0.4 * width + 20, right: width, top, bottom },
        ];
    const map = {
      tokens: PLACE.tokens,
      layers,
      focus: { layer: layerOf(source), token: PLACE.token, part: "mlp" as const },
    };
    return svg`${banner({ source, where: `Layer ${layerOf(source)}’s MLP, at the town`, map, finding: findingOf(run, settings, source) }, frame)}
      ${fillPlot(run, settings.facts, first, frame)}${oldTowns(run, settings, second, frame)}
      ${standing(run, settings, table, frame)}`;
  },

  describe(run, { facts }) {
    if (run.source === "none") return refusalInWords(run);
    const counts = run.points
      .filter((point) => point.facts === facts)
      .map(
        ({ store, recalled, tested, kept }) =>
          `${STORES[store].name} recalls ${recalled} of ${tested}, and keeps ${kept} of ${run.oldTowns.length} old facts.`,
      );
    const found = counts.length > 0 ? counts.join(" ") : "It has not got that far.";
    return `A ${run.source} run, with ${whole(facts)} facts written into layer ${layerOf(run.source)}. ${found}`;
  },

  table(run, settings) {
    const columns =
      "store,facts,tested,recalled,read_error,old_tested,old_kept,watched_token,source,bits_per_parameter";
    if (run.source === "none") return tableOf(columns, {});
    const { source, world, oldTowns, crowding, units } = run;
    const point = run.points.map(({ countries, kept, watched, ...rest }) => ({
      ...rest,
      old: { tested: oldTowns.length, kept, share: kept / oldTowns.length },
      watchedToken: watched?.text,
    }));
    const mapped = pointOf(run, settings);
    const town = changesOf(run, mapped).map((change) => ({
      store: mapped?.store,
      facts: mapped?.facts,
      ...inWords(world, change),
    }));
    return tableOf(
      columns,
      { point, town },
      { source, dim: units, effectiveDim: crowding?.effectiveDim, credit: CREDIT },
    );
  },
  result(run, settings) {
    if (run.source === "none") return { ...run };
    const towns = changesOf(run, pointOf(run, settings)).map((change) =>
      inWords(run.world, change),
    );
    return { ...run, ...run.crowding, dim: run.units, oldFacts: run.oldTowns.length, towns };
  },
  fields: {
    ...SOURCE_FIELDS,
    points:
      "One for each size and store, as { store, facts, tested, recalled, share, bitsPerParameter, readError, kept, watched }, where share has a 95% interval",
    oldFacts: "How many real towns are asked again",
    towns: "Those towns, for the chosen size and store, as { town, country, now }",
    watched:
      "The watched sentence’s likeliest token before any writing, or null if it was not asked",
    dim: "The keys’ dimension",
    effectiveDim: "One over the mean squared cosine of the new keys",
    meanCosine: "Their mean cosine",
  },
});
