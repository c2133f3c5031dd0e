import type { StoreName } from "#generated/bindings.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { finished } from "../../../engine/runtime/flow.ts";
import {
  refinedCurve,
  roughCurve,
  type MeasuredCurve,
  sweep,
} from "../../../engine/sweep/sweep.ts";
import { completed } from "../../../engine/runtime/operation.ts";
import { curveOptions, type Dials } from "../../../figures/fine-print/curve.ts";
import { percent, roughly, significant, whole } from "../../../kit/text/format.ts";
import { capacityOf, DIM, GPT2_START, known } from "../../store-numbers.ts";

/** The figure's own curve, so that the prose quotes the bars and dots that the reader sees. */
async function drawn(engine: Engine, store: StoreName, dials: Dials): Promise<MeasuredCurve> {
  const options = curveOptions(store, dials);
  return await refinedCurve(engine, options, await finished(roughCurve(engine, options)));
}

async function bar(engine: Engine, store: StoreName, dials: Dials): Promise<string> {
  return roughly(known((await drawn(engine, store, dials)).capacity, `The capacity of ${store}`));
}

async function inexactQueries(engine: Engine): Promise<Record<string, string>> {
  const { points } = await drawn(engine, "least-squares", { querySimilarity: 0.95 });
  const dot = (memories: number): string =>
    significant(points.find((point) => point.memories === memories)?.ratio ?? NaN, 3);
  return {
    outerIdeal: roughly(await capacityOf(engine, "outer-product")),
    outerInexact: await bar(engine, "outer-product", { querySimilarity: 0.8 }),
    relu2Ideal: roughly(await capacityOf(engine, "relu2")),
    relu2Inexact: await bar(engine, "relu2", { querySimilarity: 0.8 }),
    softmaxIdeal: roughly(await capacityOf(engine, "softmax")),
    softmaxInexact: await bar(engine, "softmax", { querySimilarity: 0.8 }),
    spikeBefore: dot(DIM / 2),
    spikePeak: dot(DIM),
    spikeAfter: dot(2 * DIM),
    relu2Vague: await bar(engine, "relu2", { querySimilarity: 0.3 }),
    softmaxVague: await bar(engine, "softmax", { querySimilarity: 0.3 }),
  };
}

async function skewedKeys(engine: Engine): Promise<Record<string, string>> {
  const { capacity } = await drawn(engine, "least-squares", { keySkew: 4 });
  const memories = Math.round(known(capacity, "The capacity with crowded keys"));
  const full = { dim: DIM, keySkew: 4, memories: [memories], trials: 16 };
  const { points } = await finished(sweep(engine, { ...full, stores: ["least-squares"] }));
  return {
    outerSkewed: await bar(engine, "outer-product", { keySkew: 1 }),
    leastSquaresSkewed: await bar(engine, "least-squares", { keySkew: 1 }),
    relu2Skewed: await bar(engine, "relu2", { keySkew: 1 }),
    softmaxSkewed: await bar(engine, "softmax", { keySkew: 1 }),
    leastSquaresCrowded: roughly(memories),
    softmaxCrowded: await bar(engine, "softmax", { keySkew: 4 }),
    crowdedMedian: significant(points[0].medianRatio),
  };
}

async function beyondTheRatio(engine: Engine): Promise<Record<string, string>> {
  const widths = { dim: DIM, valueDim: DIM };
  const memories = Math.round(await capacityOf(engine, "softmax"));
  const full = engine.run("recall", { store: "softmax", dim: DIM, memories, seed: 0, columns: 1 });
  const size = async (store: StoreName): Promise<number> =>
    (await engine.call("storeSize", { ...widths, store, memories: 1e6 })).numbers;
  return {
    targetShare: percent((await completed(full)).targetShare, 2),
    matrixNumbers: whole(await size("outer-product")),
    millionNumbers: roughly(await size("softmax"), 3),
  };
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const startSetting = GPT2_START.toFixed(4);
  return {
    ...(await inexactQueries(engine)),
    ...(await skewedKeys(engine)),
    softmaxShared: await bar(engine, "softmax", { sharedValue: 0.01 }),
    startVariance: significant(GPT2_START / Math.sqrt(DIM)),
    startSharpness: significant(GPT2_START),
    startSetting,
    softmaxBlunt: await bar(engine, "softmax", { sharpness: Number(startSetting) }),
    ...(await beyondTheRatio(engine)),
  };
}
