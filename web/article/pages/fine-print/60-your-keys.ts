import type { AnalysisSettings, StoreReport } from "#generated/bindings.ts";
import { readFile } from "node:fs/promises";
import { analyzeKeys, reportOf } from "../../../engine/keys/analyze.ts";
import type { Report } from "../../../engine/keys/report.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { readKeys } from "../../../formats/read-keys.ts";
import { decimal, percent, significant, whole } from "../../../kit/text/format.ts";

const SAMPLE = new URL("../../../../public/data/words/", import.meta.url);

function storeIn({ stores }: Report, name: string): Partial<StoreReport> {
  return stores.find(({ store }) => store === name) ?? {};
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const keys = await readKeys(new Blob([await readFile(new URL("keys.npy", SAMPLE))]));
  const labels = (await readFile(new URL("labels.txt", SAMPLE), "utf8")).split("\n");
  const measure = (settings: AnalysisSettings): Promise<Report> =>
    reportOf(analyzeKeys(engine, keys, settings));
  const raw = await measure({});
  const centred = await measure({ centre: true });
  const whitened = await measure({ centre: true, whiten: true });
  const [closest] = whitened.closestPairs;
  const softmax = storeIn(whitened, "softmax").curve?.at(-1);
  return {
    count: whole(raw.count),
    dim: whole(raw.dim),
    rawDim: whole(raw.effectiveDim ?? NaN),
    centredDim: whole(centred.effectiveDim ?? NaN),
    whitenedDim: whole(whitened.effectiveDim ?? NaN),
    topShare: percent(raw.spectrum[0]),
    randomLinear: whole(storeIn(raw, "outer-product").randomCapacity ?? NaN),
    rawLinear: whole(storeIn(raw, "outer-product").capacity ?? NaN),
    whitenedLinear: whole(storeIn(whitened, "outer-product").capacity ?? NaN),
    whitenedSoftmax: significant(softmax?.ratio ?? NaN),
    randomSoftmax: significant(softmax?.randomRatio ?? NaN),
    closestFirst: labels[closest.first],
    closestSecond: labels[closest.second],
    closestSimilarity: decimal(closest.similarity),
  };
}
