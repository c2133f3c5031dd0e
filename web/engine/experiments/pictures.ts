import { inOrder } from "../runtime/engine.ts";
import type { Engine } from "../runtime/engine.ts";
import type { StoreName } from "../sweep/types.ts";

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

/** The shade at a point, from −1 to 1, is `ground` plus the level of each silhouette over it. */
export interface PictureAnswer {
  store: StoreName;
  levels: Float64Array;
  ground: number;
  /** Interference over signal for this one query. */
  ratio: number;
  /** The cosine between the answer and the target picture. */
  likeness: number;
}

export interface PictureRecall {
  reached: number;
  answers: PictureAnswer[];
}

const SLICE = 2 ** 14;
const SLICES_BETWEEN_ANSWERS = 8;
const SETTINGS_KEPT = 2;

/** For recent settings, entry n sums the first n slices, so that a drag seldom streams a key twice. */
const runningSums = new Map<string, Float64Array[]>();

function runningSumsOf(setting: object): Float64Array[] {
  const name = JSON.stringify(setting);
  const kept = runningSums.get(name) ?? [new Float64Array()];
  runningSums.delete(name);
  runningSums.set(name, kept);
  for (const old of [...runningSums.keys()].slice(0, -SETTINGS_KEPT)) runningSums.delete(old);
  return kept;
}

/** What each store returns for the target's key. Partial results hold fewer memories. */
export async function* recallPictures(
  engine: Engine,
  { stores, dim, memories, seed, silhouettes, pictures, target }: PictureOptions,
): AsyncGenerator<PictureRecall> {
  const setting = { stores, dim, seed, ghosts: pictures - 1 };
  const pixels = silhouettes.length / pictures;
  const running = runningSumsOf(setting);

  const sum = (slice: number, count: number): Promise<{ sums: Float64Array }> =>
    engine.call("pictureSums", { ...setting, first: slice * SLICE, count });
  const after = (slices: number, sums: Float64Array): Float64Array =>
    sums.map((part, i) => (running[slices]?.[i] ?? 0) + part);
  const answer = async (reached: number, sums?: Float64Array): Promise<PictureRecall> => {
    const args = { ...setting, sums, memories: reached, silhouettes, pixels, target };
    return {
      reached,
      ...(await engine.call<{ answers: PictureAnswer[] }>("pictureAnswers", args)),
    };
  };

  const whole = Math.floor(memories / SLICE);
  const known = running.length - 1;
  const missing = Array.from({ length: Math.max(0, whole - known) }, (_, i) => known + i);
  let done = known;
  for await (const { sums } of inOrder(engine, missing, (slice) => sum(slice, SLICE))) {
    running[done + 1] = after(done, sums);
    done += 1;
    if ((done - known) % SLICES_BETWEEN_ANSWERS === 1 && done < whole) {
      yield await answer(done * SLICE, running[done]);
    }
  }
  const { sums } = await sum(whole, memories % SLICE);
  yield await answer(memories, after(whole, sums));
}
