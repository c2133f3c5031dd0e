/** Shuffles, centres, whitens and scales given keys. */
import { inOrder, type Engine } from "../runtime/engine.ts";
import { callOptions, slices, WORK, type Stage } from "./plan.ts";
import type { AnalysisSettings, Keys } from "./report.ts";
import { addInto, rowsAt } from "./rows.ts";

export type Settings = { [Name in keyof AnalysisSettings]-?: NonNullable<AnalysisSettings[Name]> };

/** Unit keys in a random order, so that every prefix is a random subset. */
export interface UnitKeys extends Keys {
  /** The row of the input that each came from. */
  rows: Int32Array;
}

interface Whitening {
  map: Float64Array;
  directions: number;
}

/** Which rows to send to a binding, and what each costs there. */
interface Pass {
  keys: Keys;
  rows: Int32Array;
  wide: boolean;
}

function workPerKey(dim: number, wide: boolean): number {
  return wide ? WORK.product(dim) : WORK.visit(dim);
}

export function preparingWork(count: number, dim: number, { centre, whiten }: Settings): number {
  const centring = centre ? count * WORK.visit(dim) : 0;
  const whitening = whiten ? count * WORK.product(dim) + WORK.eigenvectors(dim) : 0;
  return centring + whitening + count * workPerKey(dim, whiten);
}

/** Calls `name` on each slice of the rows, and hands the results to `take` in order. */
async function* eachSlice<Result>(
  engine: Engine,
  { keys, rows, wide }: Pass,
  [name, args]: [string, object],
  take: (result: Result, rows: Int32Array) => void,
): Stage<void> {
  const { dim } = keys;
  const each = workPerKey(dim, wide);
  const results = inOrder(engine, slices([rows.length], each, dim), async ({ from, to }) => {
    const part = rows.subarray(from, to);
    const work = part.length * each;
    const fields = { ...args, keys: rowsAt(keys, part), dim };
    return { part, work, result: await engine.call<Result>(name, fields, callOptions(work)) };
  });
  for await (const { part, work, result } of results) {
    take(result, part);
    yield work;
  }
}

async function* total(engine: Engine, pass: Pass, call: [string, object]): Stage<Float64Array> {
  const sums = new Float64Array(pass.wide ? pass.keys.dim ** 2 : pass.keys.dim);
  yield* eachSlice<{ part: Float64Array }>(engine, pass, call, ({ part }) => addInto(sums, part));
  return sums;
}

/** Rows that end up with no direction are left out. */
export async function* prepare(
  engine: Engine,
  keys: Keys,
  given: Int32Array,
  { centre, whiten, seed }: Settings,
): Stage<UnitKeys> {
  const { dim } = keys;
  const count = given.length;
  const { order } = await engine.call<{ order: Int32Array }>("shuffledOrder", { count, seed });
  const rows = order.map((place) => given[place]);

  const mean = centre
    ? yield* total(engine, { keys, rows, wide: false }, ["keyMean", { count }])
    : null;

  let whitening: Whitening | undefined;
  if (whiten) {
    const scatter = yield* total(engine, { keys, rows, wide: true }, ["keyScatter", { mean }]);
    const work = WORK.eigenvectors(dim);
    whitening = await engine.call<Whitening>("whiteningMap", { scatter, dim }, callOptions(work));
    yield work;
  }

  const data = new Float32Array(count * dim);
  const keptRows = new Int32Array(count);
  let keptCount = 0;
  yield* eachSlice<{ keys: Float32Array; kept: Int32Array }>(
    engine,
    { keys, rows, wide: whiten },
    ["unitKeys", { mean, ...whitening }],
    (unit, part) => {
      data.set(unit.keys, keptCount * dim);
      for (const place of unit.kept) keptRows[keptCount++] = part[place];
    },
  );
  return { data: data.subarray(0, keptCount * dim), dim, rows: keptRows.subarray(0, keptCount) };
}
