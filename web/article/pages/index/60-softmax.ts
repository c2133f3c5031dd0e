import type { SharpnessRuleName } from "#generated/bindings.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { roughly, significant, tally, whole } from "../../../kit/text/format.ts";
import { capacityOf, DIM, known, ruleOfThumbOf } from "../../store-numbers.ts";

async function longContextRatio(engine: Engine, sharpnessRule: SharpnessRuleName): Promise<string> {
  const setting = { dim: DIM, memories: [2 ** 21], referenceLength: 1024, sharpnessRule };
  const [{ ratios }] = await engine.call("expectedCurves", { ...setting, stores: ["softmax"] });
  return significant(known(ratios[0], "The expected ratio"));
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  return {
    taylor1Capacity: whole(await capacityOf(engine, "taylor1")),
    taylor2Capacity: whole(await capacityOf(engine, "taylor2")),
    taylor3Capacity: whole(await capacityOf(engine, "taylor3")),
    softmaxCapacity: tally(await capacityOf(engine, "softmax")),
    softmaxRule: roughly(await ruleOfThumbOf(engine, "softmax"), 3),
    bluntCapacity: whole(await capacityOf(engine, "softmax", { sharpness: 2 })),
    fixedRatio: await longContextRatio(engine, "fixed"),
    logRatio: await longContextRatio(engine, "log"),
    yarnRatio: await longContextRatio(engine, "yarn"),
  };
}
