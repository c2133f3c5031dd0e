import type { Engine } from "../../../engine/runtime/engine.ts";
import { significant, whole } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const [{ capacity }] = await engine.call("capacities", { stores: ["outer-product"], dim: 64 });
  // With two memories, the ratio is the size of one leak.
  const [{ ratios }] = await engine.call("expectedCurves", {
    stores: ["outer-product"],
    dim: 64,
    memories: [2],
  });
  return { capacity: whole(capacity ?? NaN), typicalLeak: significant(ratios[0] ?? NaN, 3) };
}
