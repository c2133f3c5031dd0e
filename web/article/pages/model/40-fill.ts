import type { FillMethodName } from "#generated/model/bindings.ts";
import {
  COUNTRIES,
  FACTS,
  OLD_FACTS,
  params,
  SIZES,
} from "../../../figures/layer-fill/settings.ts";
import recordings from "../../../figures/layer-fill/recordings.json" with { type: "json" };
import type { Point, Run } from "../../../figures/layer-fill/run.ts";
import { decimal, list, whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

const { points, names, crowding, units, oldKeys } = recordings.runs as Run;
const OUTER_FAILS = 64;
const PLAIN_HALF = 512;

function at(store: FillMethodName, facts: number): Point {
  const point = points.find((one) => one.store === store && one.facts === facts);
  if (!point) throw new Error(`${store} has no point at ${facts}`);
  return point;
}

export default function numbers(): Promise<Record<string, string>> {
  const most = SIZES[SIZES.length - 1];
  const kept = at("keeping", params.facts.initial);
  const [full, past] = [at("least-squares", units), at("least-squares", most)];
  const growth = at("outer-product", 256).readError / at("outer-product", 128).readError;
  claim(at("outer-product", 2 * OUTER_FAILS).kept === 0, "the outer product loses every capital");
  claim(
    full.readError < 0.01 && full.recalled + full.kept === 0,
    "an exact store breaks the model",
  );
  claim(past.recalled > past.tested / COUNTRIES.length, "recall returns past d");
  claim(growth > 3.5 && growth < 4.5, "the read error grows fourfold");
  claim(
    at("keeping", units).recalled > kept.tested / 2 &&
      at("keeping", most).recalled < kept.tested / 2,
    "the best store falls through one half past d",
  );
  return Promise.resolve({
    towns: list(names.slice(0, 2)),
    countries: whole(COUNTRIES.length),
    layer: whole(FACTS.layer),
    tested: whole(kept.tested),
    old: whole(OLD_FACTS.length),
    dimInMaths: whole(units).replace(",", "{,}"),
    dimSetting: String(units),
    effectiveDim: whole(crowding?.effectiveDim ?? NaN),
    meanCosine: decimal(crowding?.meanCosine ?? NaN),
    outerFails: String(OUTER_FAILS),
    outerRecalled: whole(at("outer-product", OUTER_FAILS).recalled),
    plainHalf: String(PLAIN_HALF),
    plainKept: whole(at("least-squares", PLAIN_HALF).kept),
    keptSize: whole(kept.facts),
    keptRecalled: whole(kept.recalled),
    keptOld: whole(kept.kept),
    most: whole(most),
    mostSetting: String(most),
    mostRecalled: whole(at("keeping", most).recalled),
    oldKeys: whole(oldKeys),
  });
}
