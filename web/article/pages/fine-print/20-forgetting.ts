import type { Engine } from "../../../engine/runtime/engine.ts";
import { whole } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const stream = { dim: 32, writes: 128, decay: 0.95, seed: 0 };
  const [add, decay] = await Promise.all([
    engine.call("recallByAge", { ...stream, rule: "add" }),
    engine.call("recallByAge", { ...stream, rule: "decay" }),
  ]);
  return {
    addRecalled: add.recalled === 0 ? "none" : whole(add.recalled),
    decayRecalled: whole(decay.recalled),
  };
}
