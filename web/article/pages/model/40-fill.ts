import type { FillMethodName } from "#generated/model/bindings.ts";
import { COUNTRIES, FACTS, params } from "../../../figures/layer-fill/settings.ts";
import recordings from "../../../figures/layer-fill/recordings.json" with { type: "json" };
import type { Point, Run } from "../../../figures/layer-fill/run.ts";
import { decimal, list, whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

const { points, names, crowding, units, oldKeys, oldTowns } = recordings.runs as Run;
const OUTER_FAILS = 64;
const GENTLE = 128;

function at(store: FillMethodName, facts: number): Point {
  const point = points.find((one) => one.store === store && one.facts === facts);
  if (!point) throw new Error(`${store} has no point at ${facts}`);
  return point;
}

export default function numbers(): Promise<Record<string, string>> {
  const kept = at("keeping", params.facts.initial);
  const full = at("least-squares", units);
  const growth = at("outer-product", 256).readError / at("outer-product", 128).readError;
  claim(
    at("outer-product", 2 * OUTER_FAILS).kept < 0.1 * oldTowns.length,
    "the outer product loses the map",
  );
  claim(
    full.readError < 0.01 && full.recalled + full.kept === 0,
    "an exact store breaks the model",
  );
  claim(at("least-squares", 2048).share.low > 0.5, "recall returns past d");
  claim(growth > 3.5 && growth < 4.5, "the read error grows fourfold");
  claim(
    at("keeping", units).share.low > 0.5 && at("keeping", 4096).share.high < 0.5,
    "the best store falls through one half past d",
  );
  return Promise.resolve({
    towns: list(names.slice(0, 2)),
    countries: whole(COUNTRIES.length),
    layer: whole(FACTS.layer),
    tested: whole(kept.tested),
    old: whole(oldTowns.length),
    dimInMaths: whole(units).replace(",", "{,}"),
    dimSetting: String(units),
    effectiveDim: whole(crowding?.effectiveDim ?? NaN),
    meanCosine: decimal(crowding?.meanCosine ?? NaN),
    outerFails: String(OUTER_FAILS),
    outerRecalled: whole(at("outer-product", OUTER_FAILS).recalled),
    plainSize: whole(kept.facts),
    plainKept: whole(at("least-squares", kept.facts).kept),
    keptSize: whole(kept.facts),
    keptRecalled: whole(kept.recalled),
    keptOld: whole(kept.kept),
    gentleSize: String(GENTLE),
    gentleLost: whole(oldTowns.length - at("keeping", GENTLE).kept),
    oldKeys: whole(oldKeys),
    parameters: whole(units * recordings.config.width),
  });
}
