import type { Engine } from "../runtime/engine.ts";
import { pairAt, pairsOf, rowsOf } from "./flat.ts";
import type { Flat, Pair, Rows } from "./flat.ts";

export interface OnePair {
  matrix: Rows;
  read: Pair;
  /** Of the query onto the key's line. */
  projection: Pair;
  /** key · query */
  overlap: number;
  keyLength: number;
  rank: number;
}

/** Reads the matrix value × keyᵀ. The key may have any length. */
export async function onePair(
  engine: Engine,
  args: { key: Pair; value: Pair; query: Pair },
): Promise<OnePair> {
  const raw = await engine.call<Flat<OnePair, "matrix" | "read" | "projection">>("onePair", args);
  return {
    ...raw,
    matrix: rowsOf(raw.matrix, 2),
    read: pairAt(raw.read),
    projection: pairAt(raw.projection),
  };
}

export interface StoredPair {
  /** Of length 1, or zero. */
  key: Pair;
  value: Pair;
  /** What the value is filed under: the key, or its dual. */
  filed: Pair;
  filedLength: number;
  weight: number;
  /** weight × key */
  leg: Pair;
  /** weight × value */
  part: Pair;
}

export interface PlanarRead {
  pairs: StoredPair[];
  gram: Rows;
  matrix: Rows;
  read: Pair;
  /** Semi-axes of the unit circle's image. */
  longAxis: Pair;
  shortAxis: Pair;
  /** σ_max */
  stretch: number;
  /** Between the first two keys, in degrees; null if either is zero. */
  angle: number | null;
}

interface PlanarPairs {
  keys: readonly Pair[];
  values: readonly Pair[];
}

type RawRead = Flat<
  Pick<PlanarRead, "stretch" | "angle">,
  | "keys"
  | "filed"
  | "filedLengths"
  | "weights"
  | "legs"
  | "parts"
  | "gram"
  | "matrix"
  | "read"
  | "axes"
>;

function flattened(args: PlanarPairs): object {
  return { ...args, keys: args.keys.flat(), values: args.values.flat() };
}

function unpackRead(raw: RawRead, values: readonly Pair[]): PlanarRead {
  return {
    pairs: values.map((value, i) => ({
      key: pairAt(raw.keys, i),
      value,
      filed: pairAt(raw.filed, i),
      filedLength: raw.filedLengths[i] ?? NaN,
      weight: raw.weights[i] ?? NaN,
      leg: pairAt(raw.legs, i),
      part: pairAt(raw.parts, i),
    })),
    gram: rowsOf(raw.gram, values.length),
    matrix: rowsOf(raw.matrix, 2),
    read: pairAt(raw.read),
    longAxis: pairAt(raw.axes, 0),
    shortAxis: pairAt(raw.axes, 1),
    stretch: raw.stretch,
    angle: raw.angle,
  };
}

/** Reads two or three pairs. Keys are scaled to length 1. */
export async function planarRead(
  engine: Engine,
  args: PlanarPairs & { store: "outer-product" | "least-squares"; query: Pair },
): Promise<PlanarRead> {
  return unpackRead(await engine.call<RawRead>("planarRead", flattened(args)), args.values);
}

export interface PlanarRecall extends PlanarRead {
  /** The distance from the read to the signal. */
  leak: number;
}

/** Reads the outer-product store with its own key number `target`, counting from 0. */
export async function planarRecall(
  engine: Engine,
  args: PlanarPairs & { target: number },
): Promise<PlanarRecall> {
  const raw = await engine.call<RawRead & { leak: number }>("planarRecall", flattened(args));
  return { ...unpackRead(raw, args.values), leak: raw.leak };
}

export interface GradientWrite {
  example: number;
  /** −η ∂ℓ/∂y */
  value: Pair;
  /** value × inputᵀ */
  pair: Rows;
  /** For every input, after the step. */
  outputs: Pair[];
}

export interface GradientDescent {
  inputs: Pair[];
  start: Rows;
  startOutputs: Pair[];
  writes: GradientWrite[];
  trained: Rows;
  /** The start plus all the pairs, computed apart from `trained`. */
  summed: Rows;
  loss: number;
}

type RawDescent = Flat<
  { loss: number; writes: Flat<GradientWrite, "value" | "pair" | "outputs">[] },
  "inputs" | "start" | "startOutputs" | "trained" | "summed"
>;

/** Trains y = Wx on the examples in turn. Inputs are scaled to length 1. */
export async function gradientDescent(
  engine: Engine,
  args: { inputs: readonly Pair[]; goals: readonly Pair[]; learningRate: number; steps: number },
): Promise<GradientDescent> {
  const flat = { ...args, inputs: args.inputs.flat(), goals: args.goals.flat() };
  const raw = await engine.call<RawDescent>("gradientDescent", flat);
  return {
    inputs: pairsOf(raw.inputs),
    start: rowsOf(raw.start, 2),
    startOutputs: pairsOf(raw.startOutputs),
    writes: raw.writes.map(({ example, value, pair, outputs }) => ({
      example,
      value: pairAt(value),
      pair: rowsOf(pair, 2),
      outputs: pairsOf(outputs),
    })),
    trained: rowsOf(raw.trained, 2),
    summed: rowsOf(raw.summed, 2),
    loss: raw.loss,
  };
}
