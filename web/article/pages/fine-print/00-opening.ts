import type { Engine } from "../../../engine/runtime/engine.ts";
import { roughly } from "../../../kit/text/format.ts";
import { capacityOf } from "../../store-numbers.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  return {
    outerProductCapacity: roughly(await capacityOf(engine, "outer-product")),
    leastSquaresCapacity: roughly(await capacityOf(engine, "least-squares")),
    relu2Capacity: roughly(await capacityOf(engine, "relu2")),
    softmaxCapacity: roughly(await capacityOf(engine, "softmax")),
  };
}
