import type { StoreName } from "#generated/bindings.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { finished } from "../../../engine/runtime/flow.ts";
import { refinedCurve, roughCurve } from "../../../engine/sweep/measured-capacity.ts";
import { recallWeights } from "../../../engine/sweep/recall.ts";
import { sweep } from "../../../engine/sweep/sweep.ts";
import { doublings } from "../../../kit/stores/ratio-chart.ts";
import { percent, roughly, significant, whole } from "../../../kit/text/format.ts";
import { capacityOf, DIM, known } from "../../store-numbers.ts";

async function inexactQueries(engine: Engine): Promise<Record<string, string>> {
  const inexact = { querySimilarity: 0.8 };
  const spike = { dim: DIM, memories: [DIM / 2, DIM, 2 * DIM], querySimilarity: 0.95, trials: 64 };
  const { points } = await finished(sweep(engine, { ...spike, stores: ["least-squares"] }));
  const [spikeBefore, spikePeak, spikeAfter] = points.map(({ medianRatio }) => medianRatio);
  return {
    outerIdeal: roughly(await capacityOf(engine, "outer-product")),
    outerInexact: roughly(await capacityOf(engine, "outer-product", inexact)),
    relu2Ideal: roughly(await capacityOf(engine, "relu2")),
    relu2Inexact: roughly(await capacityOf(engine, "relu2", inexact)),
    softmaxIdeal: roughly(await capacityOf(engine, "softmax")),
    softmaxInexact: roughly(await capacityOf(engine, "softmax", inexact)),
    spikeBefore: significant(spikeBefore),
    spikePeak: significant(spikePeak, 1),
    spikeAfter: significant(spikeAfter),
  };
}

async function skewedCapacity(engine: Engine, store: StoreName): Promise<number> {
  const setting = { store, dim: DIM, keySkew: 1, memories: doublings(1, 2 ** 21, 2) };
  const { capacity } = await refinedCurve(
    engine,
    setting,
    await finished(roughCurve(engine, setting)),
  );
  return known(capacity, "The capacity with skewed keys");
}

async function softmaxRatio(engine: Engine, sharedValue: number): Promise<string> {
  const setting = { dim: DIM, memories: [20_000], sharedValue };
  const [{ ratios }] = await engine.call("expectedCurves", { ...setting, stores: ["softmax"] });
  return significant(known(ratios[0], "The expected ratio"), 3);
}

async function beyondTheRatio(engine: Engine): Promise<Record<string, string>> {
  const widths = { dim: DIM, valueDim: DIM };
  const memories = Math.round(await capacityOf(engine, "softmax"));
  const full = recallWeights(engine, { store: "softmax", dim: DIM, memories, seed: 0, columns: 1 });
  const size = async (store: StoreName): Promise<number> =>
    (await engine.call("storeSize", { ...widths, store, memories: 1e6 })).numbers;
  const nearest = async (memories: number): Promise<string> =>
    percent(await engine.call("nearestValueRecall", { ...widths, memories, trials: 64, seed: 0 }));
  return {
    targetShare: percent((await finished(full)).targetShare, 2),
    matrixNumbers: whole(await size("outer-product")),
    millionNumbers: roughly(await size("softmax"), 3),
    nearestAt128: await nearest(128),
    nearestAt256: await nearest(256),
  };
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  return {
    ...(await inexactQueries(engine)),
    outerSkewed: roughly(await skewedCapacity(engine, "outer-product")),
    leastSquaresSkewed: roughly(await skewedCapacity(engine, "least-squares")),
    relu2Skewed: significant(await skewedCapacity(engine, "relu2")),
    softmaxSkewed: significant(await skewedCapacity(engine, "softmax"), 1),
    unsharedRatio: await softmaxRatio(engine, 0),
    sharedRatio: await softmaxRatio(engine, 0.01),
    ...(await beyondTheRatio(engine)),
  };
}
