import type { AnalysisSettings, StoreReport } from "#generated/bindings.ts";
import { readFile } from "node:fs/promises";
import { analyzeKeys } from "../../../engine/keys/analyze.ts";
import type { Report } from "../../../engine/keys/report.ts";
import type { Engine } from "../../../engine/runtime/engine.ts";
import { searchExample } from "../../../figures/key-lab/search/questions.ts";
import { study } from "../../../figures/key-lab/study.ts";
import { readKeys } from "../../../formats/read-keys.ts";
import type { Treatment } from "../../../kit/report/capacities.ts";
import { decimal, percent, significant, whole } from "../../../kit/text/format.ts";

const SAMPLE = new URL("../../../../public/data/words/", import.meta.url);

function storeIn({ stores }: Report, name: string): Partial<StoreReport> {
  return stores.find(({ store }) => store === name) ?? {};
}

/** The width at which the text compares the two ways to cut. */
const CUT_DIM = 32;

async function searchNumbers(engine: Engine): Promise<Record<string, string>> {
  const watch = { signal: engine.signal };
  const upload = await searchExample(watch);
  const reportUnder = async (treatment: Treatment): Promise<Report> => {
    const settings = { treatment, seed: 0, pairs: 10, exact: false };
    for await (const { report } of study(engine, upload, settings, () => undefined)) return report;
    throw new Error("The search example gave no report.");
  };
  const [raw, whitened] = [await reportUnder("raw"), await reportUnder("whitened")];
  const cut = raw.retrieval?.byDim.find(({ dim }) => dim === CUT_DIM);
  const top10 = (scores?: { top10: number } | null): string => percent(scores?.top10 ?? NaN, 1);
  return {
    queries: whole(raw.retrieval?.queries ?? NaN),
    words: whole(raw.count),
    rawTop10: top10(raw.retrieval),
    whitenedTop10: top10(whitened.retrieval),
    searchWhitenedDim: whole(whitened.effectiveDim ?? NaN),
    searchRawDim: whole(raw.effectiveDim ?? NaN),
    searchDim: whole(raw.dim),
    cutDim: whole(CUT_DIM),
    pcaTop10: top10(cut?.pca),
    truncatedTop10: top10(cut?.truncation),
  };
}

export default async function numbers(engine: Engine): Promise<Record<string, string>> {
  const keys = await readKeys(new Blob([await readFile(new URL("keys.npy", SAMPLE))]));
  const labels = (await readFile(new URL("labels.txt", SAMPLE), "utf8")).split("\n");
  const measure = (settings: AnalysisSettings): Promise<Report> =>
    analyzeKeys(engine, keys, settings);
  const raw = await measure({});
  const centred = await measure({ centre: true });
  const whitened = await measure({ centre: true, whiten: true });
  const [closest] = whitened.closestPairs;
  const softmax = storeIn(whitened, "softmax").curve?.at(-1);
  return {
    ...(await searchNumbers(engine)),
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
