import type { Engine } from "../../../engine/runtime/engine.ts";
import { percent } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const { words, weights } = await engine.call("attentionLookup", {
    token: 6,
    softmax: true,
    tied: false,
  });
  return { cupWeight: percent(weights[words.indexOf("cup")] ?? NaN, 0) };
}
