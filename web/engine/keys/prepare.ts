/** Shuffles, centres, whitens and scales given keys. */
import type { Analysis, Matrix } from "#generated/bindings.ts";
import type { CallOptions, Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";
import { callOptions, slices, WORK, type Stage } from "./plan.ts";
import type { Keys } from "./report.ts";
import { rowsAt } from "./rows.ts";
import { Total } from "./total.ts";

/** Unit keys in a random order, so that every prefix is a random subset. */
export interface PreparedKeys extends Keys {
  /** The row of the input that each came from. */
  rows: Int32Array;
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

/** Rows that end up with no direction are left out. */
export async function* prepare(
  engine: Engine,
  keys: Keys,
  given: Int32Array,
  { centre, whiten, seed }: Analysis,
): Stage<PreparedKeys> {
  const { dim } = keys;
  const count = given.length;
  const order = await engine.call("shuffledOrder", { count, seed });
  const pass = { keys, rows: order.map((place) => given[place]) };

  const mean = centre
    ? yield* summed(engine, { ...pass, wide: false }, (rows, options) =>
        engine.call("keyMean", { rows, count }, options),
      )
    : undefined;

  let whitening: Matrix | undefined;
  if (whiten) {
    const data = yield* summed(
      engine,
      { ...pass, wide: true },
      async (rows, options) => (await engine.call("keyScatter", { rows, mean }, options)).data,
    );
    const work = WORK.eigenvectors(dim);
    whitening = await engine.call("whiteningMap", { scatter: { data, dim } }, callOptions(work));
    yield work;
  }

  const data = new Float32Array(count * dim);
  const keptRows = new Int32Array(count);
  let keptCount = 0;
  yield* eachSlice(
    engine,
    { ...pass, wide: whiten },
    (rows, options) => engine.call("unitKeys", { rows, mean, whitening }, options),
    (unit, part) => {
      data.set(unit.keys.data, keptCount * dim);
      for (const place of unit.kept) keptRows[keptCount++] = part[place];
    },
  );
  return { data: data.subarray(0, keptCount * dim), dim, rows: keptRows.subarray(0, keptCount) };
}
