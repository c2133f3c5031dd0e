import type { Engine } from "../../../engine/runtime/engine.ts";
import { percent, tally, whole } from "../../../kit/text/format.ts";
import { capacityOf } from "../../store-numbers.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const lookup = { token: 6, softmax: true, tied: false };
  const { words, weights } = await engine.call("attentionLookup", lookup);
  return {
    softmaxCapacity: tally(await capacityOf(engine, "softmax")),
    bluntCapacity: whole(await capacityOf(engine, "softmax", { sharpness: 2 })),
    cupWeight: percent(weights[words.indexOf("cup")] ?? NaN, 0),
  };
}
