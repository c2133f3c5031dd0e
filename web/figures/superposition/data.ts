import type { MethodName, MlpTask, Readout } from "#generated/bindings.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import {
  factsHeld,
  mlpRun,
  storeFacts,
  type MlpCapacity,
  followRun,
} from "../../engine/training/training.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { ComputeContext, Table } from "../../kit/figure/figure.ts";
import { tableOf } from "../../kit/figure/table.ts";

export const METHODS: Record<MethodName, { label: string; colour: string }> = {
  "unit-per-fact": { label: "One unit each", colour: storeColour("relu") },
  "random-features": { label: "Random features", colour: storeColour("outer-product") },
  trained: { label: "Trained", colour: colour.value },
};

export interface Superposition {
  readout: Readout;
  /** Of a trained layer only. */
  step: number | null;
  sweep: MlpCapacity[];
}

const SWEPT_UNITS = [8, 16, 32];
/** These take over a second, so they wait for the button. */
const SLOW_UNITS = [12, 24, 48, 64];
const STEPS_A_FRAME = 4;

function sweepUnits(engine: Engine, widths: number[], seed: number): Promise<MlpCapacity[]> {
  const methods = Object.keys(METHODS) as MethodName[];
  return Promise.all(
    methods.flatMap((method) => widths.map((units) => factsHeld(engine, method, { units, seed }))),
  );
}

export async function* superposition(
  engine: Engine,
  { mode, units, memories, seed, show }: MlpTask & { mode: MethodName; show: string },
  { running, reset, progress }: ComputeContext<never>,
): AsyncGenerator<Superposition> {
  const task = { units, memories, seed };
  const run = mlpRun(task);
  let sweep = await sweepUnits(engine, SWEPT_UNITS, seed);
  if (mode !== "trained" || !(running || reset)) {
    // The chart marks only the layer's size, so it need not wait for the training.
    if (mode === "trained" && show === "chart") {
      const { state } = await run.slice(engine, undefined, 0);
      yield { readout: await engine.call("readMlp", { task, state }), step: 0, sweep };
    }
    const step = mode === "trained" ? run.steps : null;
    yield { readout: await storeFacts(engine, mode, task), step, sweep };
    return;
  }
  for await (const { state, step } of followRun(engine, run, STEPS_A_FRAME)) {
    const readout = await engine.call("readMlp", { task, state });
    yield { readout, step, sweep };
    if (reset) return;
    progress((0.8 * step) / run.steps);
    if (step < run.steps) continue;
    for (const [done, width] of SLOW_UNITS.entries()) {
      const more = await sweepUnits(engine, [width], seed);
      sweep = [...sweep, ...more].sort((a, b) => a.units - b.units);
      progress(0.8 + (0.2 * (done + 1)) / SLOW_UNITS.length);
      yield { readout, step, sweep };
    }
  }
}

/** The steps of training, and after them one for each width that the run adds to the chart. */
export function runStep({ step, sweep }: Superposition): number {
  return (step ?? 0) + new Set(sweep.map(({ units }) => units)).size - SWEPT_UNITS.length;
}

/** The activations of every unit for one fact, counted from 1. */
export function unitsFor({ hidden, labels }: Readout, fact: number): number[] {
  const row = Math.min(fact, labels.length) - 1;
  return [...hidden.data.subarray(row * hidden.dim, (row + 1) * hidden.dim)];
}

/**
 * A row for each point of the chart. Scripts count on that, so the layer in the main panel takes
 * further columns, not further rows, and has one row if it is alone. Its lists are JSON arrays, and
 * facts and classes count from 1.
 */
export function superpositionTable(
  { readout, step, sweep }: Superposition,
  { fact, show }: { fact: number; show: string },
): Table {
  const { labels, guesses, recalled, parameters, firing } = readout;
  const listed = (items: unknown[]): string | null =>
    show === "chart" ? null : JSON.stringify(items);
  const layer = {
    ...{ facts: labels.length, recalled, parameters, step, firing },
    missedFacts: listed([...labels].flatMap((label, i) => (guesses[i] === label ? [] : [i + 1]))),
    activations: listed(unitsFor(readout, fact)),
    classes: listed(Array.from(labels, (label) => label + 1)),
    answers: listed(Array.from(guesses, (guess) => (guess < 0 ? null : guess + 1))),
  };
  const point =
    show === "facts" ? [[]] : sweep.map((at) => [at.method, at.units, at.parameters, at.held]);
  return tableOf("mode,units,parameters,facts_held", { point }, { layer });
}
