import type { GradientDescent } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import { dots, label, polyline } from "../kit/draw/marks.ts";
import { colour } from "../kit/draw/theme.ts";
import { defineFigure } from "../kit/figure/figure.ts";
import type { Frame } from "../kit/figure/frame.ts";
import { amount, count, type Point } from "../kit/figure/params.ts";
import { tableOf } from "../kit/figure/table.ts";
import { direction, dragDirection, dragTip, tip } from "../kit/plane/handles.ts";
import { drawReadouts, twoPlanes } from "../kit/plane/layout.ts";
import { largestEntry, namedMatrix, squareGrid } from "../kit/plane/matrix-grid.ts";
import { numberedArrows } from "../kit/plane/pairs.ts";
import {
  circle,
  drawPlane,
  heading,
  ORIGIN,
  planeIn,
  plus,
  times,
  type Arrow,
  type Plane,
} from "../kit/plane/plane.ts";
import { decimal, significant } from "../kit/text/format.ts";

const MOST_STEPS = 8;
const STRIP_HEIGHT = { wide: 100, narrow: 72 };

function inputPlane(
  frame: Frame,
  plane: Plane,
  { inputs, writes }: GradientDescent,
): SVGTemplateResult {
  const arrows = numberedArrows("input", inputs, colour.key).map((arrow, i): Arrow =>
    i === writes.at(-1)?.example
      ? { ...arrow, style: "bold", name: `input ${i + 1}: the key` }
      : { ...arrow, style: "thin" },
  );
  return drawPlane(frame, plane, {
    title: "Inputs",
    ground: circle(plane, ORIGIN, 1, colour.rule, 0),
    arrows,
  });
}

function outputPlane(
  frame: Frame,
  plane: Plane,
  { startOutputs, writes }: GradientDescent,
  goals: readonly Point[],
): SVGTemplateResult {
  const history = [startOutputs, ...writes.map(({ outputs }) => outputs)];
  const trails = goals.map((_, i) => history.map((outputs) => plane.at(outputs[i] ?? ORIGIN)));
  const now = history.at(-1) ?? [];
  const corrections = writes.slice(-1).map(({ example, outputs, value }): Arrow => {
    const to = outputs[example] ?? ORIGIN;
    return {
      from: plus(to, times(-1, value)),
      to,
      paint: colour.value,
      name: "the value",
      style: "bold",
    };
  });
  return drawPlane(frame, plane, {
    title: "Outputs",
    ground: [
      trails.map((trail) => [polyline(trail), dots(trail, colour.rule, 2)]),
      dots(now.map(plane.at), colour.ink, 4),
      goals.map((goal) => circle(plane, goal, 3.5 / plane.unit, colour.ink, 0)),
    ],
    arrows: corrections,
    notes: [
      ...goals.map((at, i) => ({ at, text: `goal ${i + 1}`, paint: colour.ink })),
      ...now.map((at, i) => ({ at, text: `output ${i + 1}` })),
    ],
    busy: now.map((to, i) => ({ from: startOutputs[i] ?? to, to })),
  });
}

/** The starting matrix, then a tile for each pair written and a space for each still to come. */
function sumOfPairs(
  frame: Frame,
  top: number,
  { start, writes }: GradientDescent,
): SVGTemplateResult {
  const pitch = Math.min(92, frame.width / (MOST_STEPS + 1));
  const side = 2 * Math.floor((pitch - (frame.narrow ? 12 : 24)) / 2);
  const cell = Math.min(frame.narrow ? 14 : 24, side / 2);
  const first = (frame.width - MOST_STEPS * pitch) / 2;
  const tiles = [start, ...writes.map(({ pair }) => pair)];
  const full = Math.max(...tiles.map(largestEntry));
  const tileTop = top + (frame.narrow ? 22 : 30);
  const marks = Array.from({ length: MOST_STEPS + 1 }, (_, step) => {
    const [x, tile] = [first + step * pitch, tiles[step]];
    const left = x - cell;
    if (!tile)
      return svg`<rect x=${left} y=${tileTop} width=${2 * cell} height=${2 * cell} rx="2" fill="none" stroke=${colour.faint}></rect>`;
    const newest = step === writes.length;
    return svg`${squareGrid(tile, { left, top: tileTop, cell }, step === 0 ? colour.muted : colour.value, full)}
      ${step > 0 ? label(x - pitch / 2, tileTop + cell, "+") : ""}
      ${label(x, tileTop + 2 * cell + 10, step === 0 ? "start" : String(step), { size: frame.narrow ? 11 : 12, bold: newest, fill: newest ? colour.ink : colour.muted })}`;
  });
  return svg`<g text-anchor="middle">
    ${label(frame.width / 2, top + (frame.narrow ? 9 : 15), "The start, plus one pair for each step", { bold: true })}${marks}
  </g>`;
}

export default defineFigure({
  name: "gradient-write",
  title: "A gradient step writes a pair",
  caption:
    "A linear layer learns to send two inputs to two goals. Each step stores a correction under the current input, so the trained matrix is its start plus a sum of outer products.",
  params: {
    steps: count({ label: "Steps", min: 0, max: MOST_STEPS, initial: 3 }),
    learningRate: amount({
      label: "Learning rate η",
      min: 0.05,
      max: 1.5,
      step: 0.05,
      initial: 0.6,
    }),
    firstInput: direction("Input 1", 15),
    secondInput: direction("Input 2", 125),
    firstGoal: tip("Goal 1", [1.3, 1.05]),
    secondGoal: tip("Goal 2", [-1.3, -0.75]),
  },
  play: { param: "steps", every: 700 },
  compute: (engine, { steps, learningRate, firstInput, secondInput, firstGoal, secondGoal }) =>
    engine.call("gradientDescent", {
      steps,
      learningRate,
      inputs: [firstInput, secondInput].map(heading),
      goals: [firstGoal, secondGoal],
    }),
  height: { wide: 430, narrow: 500 },

  view(run, { firstInput, secondInput, firstGoal, secondGoal }, frame) {
    const above = frame.height - STRIP_HEIGHT[frame.narrow ? "narrow" : "wide"];
    const { keyBox, valueBox, matrix, readouts } = twoPlanes(frame, 2, { height: above });
    const [inputs, outputs] = [planeIn(keyBox, 1.45), planeIn(valueBox, 1.7)];
    dragDirection(frame, inputs, "firstInput", firstInput, [secondInput]);
    dragDirection(frame, inputs, "secondInput", secondInput, [firstInput]);
    dragTip(frame, outputs, "firstGoal", firstGoal);
    dragTip(frame, outputs, "secondGoal", secondGoal);
    const cellHeight = frame.narrow ? 27 : 32;
    const trained = namedMatrix(matrix, "W, as trained", run.trained, { cellHeight });
    const summed = namedMatrix(
      { ...matrix, top: trained.bottom + 16 },
      "start + the pairs",
      run.summed,
      { paint: colour.value, cellHeight },
    );
    return svg`${inputPlane(frame, inputs, run)}${trained.marks}${summed.marks}
      ${outputPlane(frame, outputs, run, [firstGoal, secondGoal])}
      ${drawReadouts(readouts, [
        ["pairs written", String(run.writes.length), colour.value],
        ["loss", decimal(run.loss, 3)],
      ])}
      ${sumOfPairs(frame, above, run)}`;
  },

  describe({ writes, loss }) {
    const last = writes.at(-1);
    if (!last)
      return `No step has been taken. The matrix is at its start, and the loss is ${significant(loss)}.`;
    return `Step ${writes.length} stored the value (${decimal(last.value[0])}, ${decimal(last.value[1])}) under input ${last.example + 1}. The matrix equals its start plus the pairs written, and the loss is ${decimal(loss, 3)}.`;
  },

  table: ({ inputs, startOutputs, writes, ...found }) =>
    tableOf(
      "step,input,key_x,key_y,value_x,value_y",
      {
        step: writes.map(({ example, value, pair, outputs }, i) => ({
          step: i + 1,
          input: example + 1,
          key: inputs[example],
          value,
          pair,
          outputs,
        })),
        input: inputs.map((key, i) => ({ input: i + 1, key, startOutput: startOutputs[i] })),
      },
      found,
    ),
  result: ({ inputs, start, writes, trained, loss }) => ({
    start,
    pairs: writes.map(({ example, value }) => ({ key: inputs[example], value })),
    trained,
    loss,
  }),
  fields: {
    start: "The matrix before training, as rows",
    pairs: "For each step: the `key` and `value` that it wrote, each as [x, y]",
    trained: "The matrix after the steps, as rows",
    loss: "Half the squared distance from output to goal, summed over both inputs",
  },
});
