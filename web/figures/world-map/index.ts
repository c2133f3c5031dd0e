import { svg } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { paragraph } from "../../kit/draw/paragraph.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { banner, bannerHeight } from "../../kit/model/banner.ts";
import { pageModel, ranAnother, withModel } from "../../kit/model/page-model.ts";
import { MODELS, USUAL } from "../../kit/model/recorded-models.ts";
import { chance, roughly, whole } from "../../kit/text/format.ts";
import { brief } from "../../kit/text/words.ts";
import { atlas, atlasHeight, type AtlasContent, type Mark } from "../../kit/world/atlas.ts";
import { countryName } from "../../kit/world/world.ts";
import { recallPlot, sizePlot, withRange } from "./plots.ts";
import { LEAST_COUNTED, params, type Settings } from "./settings.ts";
import { LONGEST_NAME, surveys, type Survey } from "./survey.ts";
import { surveyTable } from "./table.ts";

const rightIn = ({ said, world }: Survey): number =>
  said.filter((country, i) => country === world.towns[i].country).length;

function saying({ world }: Survey, country: number, probability: number): string {
  return country < 0
    ? "names no country"
    : `says ${countryName(world, country)}, at ${chance(probability)}`;
}

function findingOf(survey: Survey): string {
  const { said, known, world } = survey;
  const placed = `It places ${whole(rightIn(survey))} of ${said.length < world.towns.length ? "the first" : "these"} ${counted(said.length, "town")}`;
  if (!known) return `${placed}.`;
  return `${placed}, many by spelling alone. Worldwide, we estimate that it knows ${withRange(known.towns)} towns of over ${whole(LEAST_COUNTED)} people, or ${withRange(known.bits)} bits.`;
}

function answerOf(survey: Survey, { model }: Settings): string {
  const { asked, world } = survey;
  if (!asked) return "Point at a dot for the model’s answer.";
  const { name, place, answer } = asked;
  if (name.length > LONGEST_NAME) return `A town’s name may have ${LONGEST_NAME} letters at most.`;
  if (!answer) {
    const remedy =
      model === USUAL
        ? "Download the model to ask it."
        : `${MODELS[model].name} is only a recording.`;
    return `“${brief(name)}” is not on this map. ${remedy}`;
  }
  const says = saying(survey, answer.country, answer.probability);
  if (place < 0)
    return `Asked live about “${brief(name)}”, ${pageModel.otherName ?? "it"} ${says}. That town is not on this map.`;
  const { country } = world.towns[place];
  return `For ${name} it ${says}. ${answer.country === country ? "That is right." : `The answer is ${countryName(world, country)}.`}`;
}

function contentOf(survey: Survey): AtlasContent {
  const { world, said, sure, asked } = survey;
  const marks = world.towns.map((town, i): Mark => ({
    town,
    standing: i >= said.length ? "unasked" : said[i] === town.country ? "lit" : "dark",
    towards: i === asked?.place && said[i] !== town.country ? said[i] : undefined,
    says: () =>
      `${town.name}, ${countryName(world, town.country)}: ${roughly(town.population)} people\n` +
      (i < said.length ? `The model ${saying(survey, said[i], sure[i])}` : "Not asked yet"),
    choose: { town: town.name },
  }));
  const named = asked && asked.place >= 0 ? [world.towns[asked.place]] : [];
  return { marks, named, key: { lit: "Right country", dark: "Wrong" } };
}

function panelsOf(
  survey: Survey,
  frame: Frame,
): Record<"answer" | "map" | "recall" | "sizes", Box> {
  const { width, height, narrow } = frame;
  const top = bannerHeight(frame) - (narrow ? 2 : 4);
  if (narrow) {
    const across = { left: 0, right: width };
    const low = top + 36 + Math.min(230, atlasHeight(survey.world, width));
    return {
      answer: { ...across, top, bottom: top + 36 },
      map: { ...across, top: top + 36, bottom: low },
      recall: { ...across, top: low + 4, bottom: height - 82 },
      sizes: { ...across, top: height - 78, bottom: height },
    };
  }
  const side = { left: width - 236, right: width };
  const map = { left: 0, right: side.left - 24 };
  const spare = Math.max(0, height - top - 24 - atlasHeight(survey.world, map.right));
  return {
    answer: { ...map, top, bottom: top + 24 + spare / 2 },
    map: { ...map, top: top + 24 + spare / 2, bottom: height },
    recall: { ...side, top, bottom: height - 112 },
    sizes: { ...side, top: height - 98, bottom: height },
  };
}

export default defineFigure({
  name: "world-map",
  title: "The towns that a language model knows",
  caption:
    "SmolLM2-135M is asked for the country of some 2,000 real towns, from GeoNames. Invented names show how much it could get from spelling alone. Ranges are 95% intervals.",
  ...withModel(params, {}),
  height: { wide: 470, narrow: 568 },
  compute: ({ signal }, settings, context) => surveys(settings, context, signal),
  run: {
    label: "Ask them live",
    step: ({ said }) => said.length,
    when: ({ model }) => model === USUAL && pageModel.current !== undefined,
  },

  view(survey, settings, frame) {
    const { source, world } = survey;
    const { model } = settings;
    const panels = panelsOf(survey, frame);
    const shown = source === "live" && pageModel.otherName ? undefined : model;
    // The charts come first, so that the arrow keys reach them before two thousand towns.
    const charts = [
      recallPlot(survey, panels.recall, frame),
      sizePlot(survey, shown, panels.sizes, frame),
    ];
    return svg`${banner({ source, of: MODELS[model].name, where: "", finding: findingOf(survey) }, frame)}
      ${paragraph(answerOf(survey, settings), panels.answer, { size: frame.narrow ? 12 : 14, bold: true })}
      ${atlas(world, contentOf(survey), panels.map, frame)}${charts}`;
  },

  describe: (survey, settings) =>
    `A ${survey.source} run${settings.model === USUAL ? "" : ` of ${MODELS[settings.model].name}`}. ${findingOf(survey)} ${answerOf(survey, settings)}`,

  table: surveyTable,
  idle: (survey) => ({ model: ranAnother(survey), run: survey.source === "recorded" }),
  result(survey) {
    const { source, said, known, bands, world, asked } = survey;
    const country = asked?.answer?.country ?? -1;
    return {
      source,
      asked: said.length,
      right: rightIn(survey),
      bands: bands.map((band, i) => ({ ...world.bands[i], ...band })),
      known,
      town: asked?.answer && {
        name: asked.name,
        answer: country < 0 ? null : countryName(world, country),
        probability: asked.answer.probability,
        country: asked.place < 0 ? null : countryName(world, world.towns[asked.place].country),
      },
    };
  },
  fields: {
    source: "“live” if the towns were asked in this browser, or “recorded”",
    asked: "How many of the map’s towns have been asked",
    right: "How many of those got their country",
    bands:
      "By population, as { least, towns, real, invented }. The last two are shares, as { value, low, high } with a 95% interval.",
    known:
      "Of all towns of over 100,000 people, the towns and bits beyond what invented names get, in the same form",
    town: "The town that is typed, as { name, answer, probability, country }, or null if it cannot be asked",
  },
});
