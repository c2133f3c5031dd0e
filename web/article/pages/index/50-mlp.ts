import type { Engine } from "../../../engine/runtime/engine.ts";
import { roughly, whole } from "../../../kit/text/format.ts";
import { capacityOf, ruleOfThumbOf } from "../../store-numbers.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  return {
    reluCapacity: whole(await capacityOf(engine, "relu")),
    relu2Capacity: whole(await capacityOf(engine, "relu2")),
    relu3Capacity: whole(await capacityOf(engine, "relu3")),
    swigluCapacity: whole(await capacityOf(engine, "swiglu")),
    reluRule: roughly(await ruleOfThumbOf(engine, "relu")),
    relu2Rule: roughly(await ruleOfThumbOf(engine, "relu2")),
    relu3Rule: roughly(await ruleOfThumbOf(engine, "relu3")),
  };
}
