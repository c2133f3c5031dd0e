import type { Engine } from "../../../engine/runtime/engine.ts";
import { whole } from "../../../kit/text/format.ts";
import { capacityOf } from "../../store-numbers.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  return {
    reluCapacity: whole(await capacityOf(engine, "relu")),
    relu3Capacity: whole(await capacityOf(engine, "relu3")),
    swigluCapacity: whole(await capacityOf(engine, "swiglu")),
  };
}
