import type { WriteRuleName } from "#generated/bindings.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { whole } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const stream = { dim: 32, writes: 128, decay: 0.95, seed: 0 };
  const [add, decay] = await Promise.all([
    engine.call("recallByAge", { ...stream, rule: "add" }),
    engine.call("recallByAge", { ...stream, rule: "decay" }),
  ]);
  const writes = 52;
  const recalled = async (rule: WriteRuleName, best: boolean): Promise<string> =>
    whole((await engine.call("recallByAge", { ...stream, writes, rule, best })).recalled);
  return {
    writes: whole(writes),
    decayAsSet: await recalled("decay", false),
    deltaAsSet: await recalled("delta", false),
    gatedAsSet: await recalled("gated-delta", false),
    decayAtBest: await recalled("decay", true),
    deltaAtBest: await recalled("delta", true),
    gatedAtBest: await recalled("gated-delta", true),
    addRecalled: add.recalled === 0 ? "none" : whole(add.recalled),
    decayRecalled: whole(decay.recalled),
  };
}
