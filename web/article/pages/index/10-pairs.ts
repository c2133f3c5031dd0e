import type { Engine } from "../../../engine/runtime/engine.ts";
import { pairParams } from "../../../kit/plane/pairs.ts";
import { heading } from "../../../kit/plane/plane.ts";
import { decimal } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const { firstValue, secondValue } = pairParams();
  const { pairs, leak } = await engine.call("planarRecall", {
    keys: [20, 80].map(heading),
    values: [firstValue.initial, secondValue.initial],
    target: 0,
  });
  return {
    cosine: decimal(pairs[1].weight),
    valueLength: decimal(Math.hypot(...secondValue.initial)),
    leak: decimal(leak),
  };
}
