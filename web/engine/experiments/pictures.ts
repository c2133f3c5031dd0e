import type { PictureAnswer, StoreName } from "#generated/bindings.ts";
import { Cache } from "../runtime/cache.ts";
import type { Engine } from "../runtime/engine.ts";
import { inOrder } from "../runtime/flow.ts";

export interface PictureOptions {
  stores: readonly StoreName[];
  dim: number;
  memories: number;
  seed: number;
  /** A row of pixels, 0 or 1, for each picture. */
  silhouettes: Float32Array;
  pictures: number;
  /** The row of the picture that is asked for. */
  target: number;
}

export interface PictureRecall {
  reached: number;
  answers: PictureAnswer[];
}

const SLICE = 2 ** 14;
/** Slices are added into a running total, and answered for, this many at a time. */
const GROUP = 8;

// Both go by setting and slice, so that a drag seldom streams a key twice.
const sliceSums = new Cache<Float64Array>();
const totalsBefore = new Cache<Float64Array>();

/** What each store returns for the target's key. Partial results hold fewer memories. */
export async function* recallPictures(
  engine: Engine,
  { stores, dim, memories, seed, silhouettes, pictures, target }: PictureOptions,
): AsyncGenerator<PictureRecall> {
  const setting = { stores, keys: { dim, seed }, ghosts: pictures - 1 };
  const asked = {
    setting,
    silhouettes: { data: silhouettes, dim: silhouettes.length / pictures },
    target,
  };
  const sum = (slice: number, count: number): Promise<Float64Array> =>
    engine.call("pictureSums", { setting, first: slice * SLICE, count });
  const answer = async (reached: number, parts: Float64Array[]): Promise<PictureRecall> => ({
    reached,
    answers: await engine.call("pictureAnswers", { ...asked, parts, memories: reached }),
  });

  const whole = Math.floor(memories / SLICE);
  let done = whole - (whole % GROUP);
  while (done > 0 && !totalsBefore.get([setting, done])) done -= GROUP;
  let parts = [totalsBefore.get([setting, done]) ?? []].flat();

  const missing = Array.from({ length: whole - done }, (_, i) => done + i);
  const slices = inOrder(engine, missing, async (slice) => ({
    fresh: !sliceSums.get([setting, slice]),
    sums: await sliceSums.obtain([setting, slice], () => sum(slice, SLICE)),
  }));
  let computed = 0;
  for await (const { fresh, sums } of slices) {
    parts.push(sums);
    done += 1;
    if (done % GROUP === 0) {
      parts = [await totalsBefore.obtain([setting, done], () => engine.call("addUp", { parts }))];
    }
    if (fresh && computed++ % GROUP === 0 && done < whole)
      yield await answer(done * SLICE, [...parts]);
  }
  yield await answer(memories, [...parts, await sum(whole, memories % SLICE)]);
}
