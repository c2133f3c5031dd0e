import type { StoreName, SweepOptions } from "#generated/bindings.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { roughly, significant, tally, whole } from "../../../kit/text/format.ts";
import { capacityOf, DIM, known, ruleOfThumbOf } from "../../store-numbers.ts";

const NARROW = { dim: 16, referenceLength: 256, sharpnessRule: "log" } as const;

async function longContextRatio(engine: Engine, changes: Partial<SweepOptions>): Promise<string> {
  const setting = { dim: DIM, memories: [2 ** 21], referenceLength: 1024, ...changes };
  const [{ ratios }] = await engine.call("expectedCurves", { ...setting, stores: ["softmax"] });
  return significant(known(ratios[0], "The expected ratio"));
}

async function costOfOneMemory(engine: Engine, store: StoreName): Promise<string> {
  const memories = await capacityOf(engine, store);
  const { perMemory } = await engine.call("storeSize", {
    store,
    dim: DIM,
    valueDim: DIM,
    memories,
  });
  return whole(perMemory);
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  return {
    reluCapacity: whole(await capacityOf(engine, "relu")),
    relu2Capacity: whole(await capacityOf(engine, "relu2")),
    relu3Capacity: whole(await capacityOf(engine, "relu3")),
    reluRule: roughly(await ruleOfThumbOf(engine, "relu")),
    relu2Rule: roughly(await ruleOfThumbOf(engine, "relu2")),
    relu3Rule: roughly(await ruleOfThumbOf(engine, "relu3")),
    wideSoftmaxCapacity: tally(await capacityOf(engine, "softmax", { dim: 128 })),
    narrowSoftmaxCapacity: tally(await capacityOf(engine, "softmax", { dim: 16 })),
    narrowRelu3Capacity: tally(await capacityOf(engine, "relu3", { dim: 16 })),
    outerProductCost: await costOfOneMemory(engine, "outer-product"),
    leastSquaresCost: await costOfOneMemory(engine, "least-squares"),
    gatedCost: await costOfOneMemory(engine, "softmax"),
    taylor1Capacity: whole(await capacityOf(engine, "taylor1")),
    taylor2Capacity: whole(await capacityOf(engine, "taylor2")),
    taylor3Capacity: whole(await capacityOf(engine, "taylor3")),
    softmaxCapacity: tally(await capacityOf(engine, "softmax")),
    softmaxRule: roughly(await ruleOfThumbOf(engine, "softmax"), 3),
    fixedRatio: await longContextRatio(engine, { sharpnessRule: "fixed" }),
    logRatio: await longContextRatio(engine, { sharpnessRule: "log" }),
    yarnRatio: await longContextRatio(engine, { sharpnessRule: "yarn" }),
    narrowStart: await longContextRatio(engine, { ...NARROW, memories: [NARROW.referenceLength] }),
    narrowEnd: await longContextRatio(engine, NARROW),
  };
}
