import type { Engine } from "../../../engine/runtime/engine.ts";
import { testOf, theoryOf } from "../../../figures/accuracy/findings.ts";
import { params, type Settings } from "../../../figures/accuracy/settings.ts";
import { readValues } from "../../../kit/figure/params.ts";
import { percent, whole } from "../../../kit/text/format.ts";

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const opening = readValues({ params }, () => null).values as Settings;
  const plain = await theoryOf(engine, opening);
  const wide = await theoryOf(engine, { ...opening, dim: 4 * opening.dim });
  const delta = await theoryOf(engine, { ...opening, store: "delta" });
  const test = testOf({ ...opening, store: "delta" });
  const best = await engine.call("narrowestSetting", { test, memories: opening.context });
  const strength = best?.writeStrength ?? NaN;
  const gentle = await theoryOf(engine, { ...opening, store: "delta", strength });
  return {
    bestStrength: String(strength),
    bestDeltaDim: whole(gentle.needed?.dim ?? NaN),
    dim: whole(opening.dim),
    vocabulary: whole(opening.vocabulary),
    target: percent(opening.target),
    context: whole(opening.context),
    ratioCapacity: whole(plain.ratioCapacity),
    capacity: whole(plain.capacity),
    wideRatioCapacity: whole(wide.ratioCapacity),
    wideCapacity: whole(wide.capacity),
    neededDim: whole(plain.needed?.dim ?? NaN),
    deltaDim: whole(delta.needed?.dim ?? NaN),
  };
}
