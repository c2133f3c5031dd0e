import type { Engine } from "../../../engine/runtime/engine.ts";
import { heading } from "../../../kit/plane/plane.ts";
import { decimal } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const twiceDim = { dim: 64, memories: 128, seed: 0 };
  const [close, errors, even] = await Promise.all([
    engine.call("planarRead", {
      store: "least-squares",
      keys: [0, 10].map(heading),
      values: [
        [1, 0],
        [0, 1],
      ],
      query: [1, 0],
    }),
    engine.call("readErrors", { ...twiceDim, valueDim: 64, trials: 4 }),
    engine.call("whitening", { ...twiceDim, keySkew: 0 }),
  ]);
  return {
    closeDualLength: decimal(close.pairs[0]?.filedLength ?? NaN, 2),
    errorAtTwiceDim: decimal(errors.leastSquares, 2),
    ratioAtTwiceDim: decimal(even.after.ratio, 2),
  };
}
