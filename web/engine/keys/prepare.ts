/** Shuffles, centres, whitens and scales given keys. */
import type { Analysis, Matrix } from "#generated/bindings.ts";
import type { CallOptions, Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import { callOptions, slices, WORK, type Stage } from "./plan.ts";
import type { Keys } from "./report.ts";
import { rowsAt } from "./rows.ts";
import { Total } from "./total.ts";

/** What is done to a row before it is scaled to unit length. */
export interface Fit {
  mean?: Float64Array | undefined;
  /** Whitening, or any other matrix to multiply rows by. */
  map?: Matrix | undefined;
}

export interface UnitRows extends Keys {
  /** The row of the input that each came from. */
  rows: Int32Array;
}

/** Unit keys in a random order, so that every prefix is a random subset. */
export interface PreparedKeys extends UnitRows, Fit {
  /** Of the keys less any mean, if whitening needed it. */
  scatter?: Matrix | undefined;
}

/** Which rows to send to a binding, and what each costs there. */
interface Pass {
  keys: Keys;
  rows: Int32Array;
  wide: boolean;
}

export function workPerKey(dim: number, wide: boolean): number {
  return wide ? WORK.product(dim) : WORK.visit(dim);
}

export function preparingWork(count: number, dim: number, { centre, whiten }: Analysis): number {
  const centring = centre ? count * WORK.visit(dim) : 0;
  const whitening = whiten ? count * WORK.product(dim) + WORK.eigenvectors(dim) : 0;
  return centring + whitening + count * workPerKey(dim, whiten);
}

type SliceCall<Result> = (rows: Keys, options: CallOptions) => Promise<Result>;

/** Makes `call` on each slice of the rows, and hands the results to `take` in order. */
async function* eachSlice<Result>(
  engine: Engine,
  { keys, rows, wide }: Pass,
  call: SliceCall<Result>,
  take: (result: Result, rows: Int32Array) => Promise<void> | void,
): Stage<void> {
  const each = workPerKey(keys.dim, wide);
  const results = inOrder(engine, slices([rows.length], each, keys.dim), async ({ from, to }) => {
    const part = rows.subarray(from, to);
    const work = part.length * each;
    return { part, work, result: await call(rowsAt(keys, part), callOptions(work)) };
  });
  for await (const { part, work, result } of results) {
    await take(result, part);
    yield work;
  }
}

async function* summed(
  engine: Engine,
  pass: Pass,
  call: SliceCall<Float64Array>,
): Stage<Float64Array> {
  const total = new Total(engine);
  yield* eachSlice(engine, pass, call, (part) => total.add(part));
  return await total.soFar();
}

/** KᵀK of these `rows`, less any `mean`. */
export async function* scatterOf(
  engine: Engine,
  keys: Keys,
  rows: Int32Array,
  mean?: Float64Array,
): Stage<Matrix> {
  const data = yield* summed(
    engine,
    { keys, rows, wide: true },
    async (part, options) => (await engine.call("keyScatter", { rows: part, mean }, options)).data,
  );
  return { data, dim: keys.dim };
}

/** Rows that end up with no direction are left out. */
export async function* unitRows(
  engine: Engine,
  keys: Keys,
  rows: Int32Array,
  { mean, map: whitening }: Fit,
): Stage<UnitRows> {
  const { dim } = keys;
  const data = new Float32Array(rows.length * dim);
  const keptRows = new Int32Array(rows.length);
  let keptCount = 0;
  yield* eachSlice(
    engine,
    { keys, rows, wide: whitening !== undefined },
    (part, options) => engine.call("unitKeys", { rows: part, mean, whitening }, options),
    (unit, part) => {
      data.set(unit.keys.data, keptCount * dim);
      for (const place of unit.kept) keptRows[keptCount++] = part[place];
    },
  );
  return { data: data.subarray(0, keptCount * dim), dim, rows: keptRows.subarray(0, keptCount) };
}

export async function* prepare(
  engine: Engine,
  keys: Keys,
  given: Int32Array,
  { centre, whiten, seed }: Analysis,
): Stage<PreparedKeys> {
  const count = given.length;
  const order = await engine.call("shuffledOrder", { count, seed });
  const rows = order.map((place) => given[place]);

  const mean = centre
    ? yield* summed(engine, { keys, rows, wide: false }, (part, options) =>
        engine.call("keyMean", { rows: part, count }, options),
      )
    : undefined;

  const scatter = whiten ? yield* scatterOf(engine, keys, rows, mean) : undefined;
  let map: Matrix | undefined;
  if (scatter) {
    const work = WORK.eigenvectors(keys.dim);
    map = await engine.call("whiteningMap", { scatter }, callOptions(work));
    yield work;
  }
  return { ...(yield* unitRows(engine, keys, rows, { mean, map })), mean, map, scatter };
}
