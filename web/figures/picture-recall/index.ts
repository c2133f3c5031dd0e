import type { PictureAnswer } from "#generated/bindings.ts";
import { USUAL_DIM } from "#generated/catalogue.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import { published } from "../../engine/runtime/operation.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import { defineFigure } from "../../kit/figure/figure.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { choice, choices, seed } from "../../kit/figure/params.ts";
import { show } from "../../kit/figure/host-params.ts";
import { tableOf } from "../../kit/figure/table.ts";
import { idealCapacity, MAIN_STORES, memories, storeLabel } from "../../kit/stores/params.ts";
import { decimal, list, roughly, tally } from "../../kit/text/format.ts";
import { coverage } from "./coverage.ts";
import { panel, picker, PICKER_ROW } from "./panel.ts";
import { PICTURE_NAMES, PICTURES } from "./pictures.ts";
import { FEWEST_MEMORIES, ruler, RULER_HEIGHT } from "./ruler.ts";

/** Pixels along a side, for finding means, lengths and peaks. The drawing itself has none. */
const SIDE = 64;
const GAP = 6;
const WIDEST = 340;
const NAME_HEIGHT = 42;

let silhouettes: Float32Array | undefined;

function allSilhouettes(): Float32Array {
  if (silhouettes) return silhouettes;
  silhouettes = new Float32Array(PICTURE_NAMES.length * SIDE * SIDE);
  for (const [i, name] of PICTURE_NAMES.entries()) {
    silhouettes.set(coverage(PICTURES[name], SIDE), i * SIDE * SIDE);
  }
  return silhouettes;
}

function ghostStrength(ratio: number): string {
  if (ratio === 0) return "no ghosts at all";
  if (ratio < 0.005) return "ghosts too faint to see";
  return `ghosts ${ratio < 1 ? decimal(ratio, 2) : roughly(ratio)} × the picture`;
}

function panels(answers: readonly PictureAnswer[], frame: Frame): SVGTemplateResult[] {
  const rows = frame.narrow && answers.length > 2 ? 2 : 1;
  const across = Math.ceil(answers.length / rows);
  const top = frame.narrow ? 2 * PICKER_ROW + 6 : PICKER_ROW + 12;
  const pitch = Math.floor((frame.height - top - RULER_HEIGHT) / rows);
  const height = pitch - NAME_HEIGHT;
  const width = Math.floor(Math.min((frame.width - GAP * (across - 1)) / across, WIDEST));
  const left = width < WIDEST ? 0 : Math.floor((frame.width + GAP - across * (width + GAP)) / 2);
  return answers.map((answer, i) => {
    const x = left + (i % across) * (width + GAP);
    const y = top + Math.floor(i / across) * pitch;
    const paint = storeColour(answer.store);
    const middle = x + width / 2;
    return svg`${panel(answer, { x, y, width, height }, paint, frame.id(`shade-${answer.store}`))}
      ${label(middle, y + height + 13, storeLabel(answer.store), { anchor: "middle", fill: paint, bold: true, size: frame.narrow ? 14 : 15 })}
      ${label(middle, y + height + 30, ghostStrength(answer.ratio), { anchor: "middle", fill: colour.muted, size: width < 150 ? 11 : 12 })}`;
  });
}

export default defineFigure({
  name: "picture-recall",
  title: "How each store recalls one picture",
  caption:
    "Pictures are stored under random keys in 64 dimensions. Pick one and drag the number of memories: each store dissolves into ghosts of the others in its turn.",
  wordsFor: ({ stores }) =>
    stores.length > 1
      ? undefined
      : {
          title: "How a store recalls one picture",
          caption:
            "Pictures are stored under random keys in 64 dimensions. Pick one and drag the number of memories: it dissolves into ghosts of the others.",
        },
  params: {
    picture: choice({
      label: "Picture",
      initial: "cat",
      place: "folded",
      drawn: true,
      options: PICTURE_NAMES.map((name) => ({
        value: name,
        label: name.replace(/^./, (first) => first.toUpperCase()),
      })),
    }),
    memories: memories(1000, { min: FEWEST_MEMORIES, track: false }),
    seed: seed({ place: "folded" }),
    stores: choices({
      label: "Stores",
      initial: MAIN_STORES,
      place: "none",
      options: MAIN_STORES.map((value) => ({ value, label: storeLabel(value) })),
    }),
    show: show({ about: "pictures does not mark where each store is full", parts: ["pictures"] }),
  },

  async *compute(engine, { picture, memories, seed, stores }, { progress }) {
    const limits = stores.map(idealCapacity);
    const data = allSilhouettes();
    const states = engine.run("recallPictures", {
      stores,
      dim: USUAL_DIM,
      memories,
      seed,
      silhouettes: { data, dim: data.length / PICTURE_NAMES.length },
      target: PICTURE_NAMES.indexOf(picture),
    });
    for await (const recall of published(states, progress)) yield { ...recall, limits };
  },

  height: { wide: 414, narrow: 550 },
  heightFor: ({ stores }) => ({ wide: 414, narrow: stores.length > 2 ? 550 : 380 }),

  view: ({ answers, reached, limits }, { picture, memories, show }, frame) =>
    svg`${picker(picture, frame)}${panels(answers, frame)}${ruler(memories, reached, show === "all" ? limits : [], frame)}`,

  describe: ({ answers, reached }, { picture }) =>
    `Each store holds ${tally(reached)} memories and is asked for the ${picture}. ` +
    `${list(answers.map(({ store, ratio }) => `${storeLabel(store)} returns it with ${ghostStrength(ratio)}`))}.`,

  table: ({ answers, reached, limits }, { picture, show }) =>
    tableOf("store,memories,picture,ratio,likeness", {
      store: answers.map(({ levels, ...answer }) => ({
        ...answer,
        memories: reached,
        picture,
        level: Object.fromEntries(PICTURE_NAMES.map((name, at) => [name, levels[at]])),
        capacity:
          show === "all" ? limits.find(({ store }) => store === answer.store)?.capacity : null,
      })),
    }),
  used: ({ reached }) => ({ memories: reached }),

  result: ({ answers, reached }) => ({
    memories: reached,
    answers: answers.map(({ store, ratio, likeness }) => ({ store, ratio, likeness })),
  }),
  fields: {
    memories: "The memories stored so far; the attribute's value once ready",
    answers:
      "For each store: `store`, this one recall's `ratio` of interference to signal, and `likeness`, the cosine between its answer and the picture",
  },
});
