/** Loads one head: its stored numbers at once, then live ones if its keys are shipped. */
import { analyzeKeys } from "../../engine/keys/analyze.ts";
import type { Keys, Report, Treatments } from "../../engine/keys/report.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { loadKeys as loadTensor } from "../../formats/load-keys.ts";
import { openNpy } from "../../formats/npy.ts";
import { blobSource } from "../../formats/source.ts";
import { loadData } from "../../kit/load/data.ts";
import type { Watch } from "../../kit/load/once.ts";
import type { Capacities, Treatment } from "../../kit/report/capacities.ts";
import {
  byTreatment,
  DATA_FOLDER,
  headOf,
  keysFile,
  loadLayer,
  loadSummary,
  loadTokens,
  storedCapacities,
  storedDetail,
  type Detail,
  type StoredHead,
  type Summary,
} from "./stored.ts";

/** The share of the progress bar that loading the keys takes. */
const LOADING = 0.25;

export interface OpenHead {
  summary: Summary;
  head: StoredHead;
  /** Where the open head's numbers came from. The map's are always stored. */
  source: "stored" | "live";
  capacities: Record<Treatment, Capacities>;
  /** Null, like `tokens`, if the file could not be loaded. */
  details: Record<Treatment, Detail> | null;
  tokens: string[] | null;
  /** The keys are shipped, but could not be loaded. */
  keysMissing: boolean;
}

export async function measureTreatments(
  engine: Engine,
  keys: Keys,
  progress?: (share: number) => void,
): Promise<Treatments> {
  const measure = (step: number, centre: boolean, whiten: boolean): Promise<Report> =>
    analyzeKeys(engine, keys, { centre, whiten }, (share) => progress?.((step + share) / 3));
  return {
    raw: await measure(0, false, false),
    centred: await measure(1, true, false),
    whitened: await measure(2, true, true),
  };
}

export function loadKeys(layer: number, head: number, watch?: Watch): Promise<Keys> {
  const read = async (blob: Blob): Promise<Keys> =>
    await loadTensor((await openNpy(blobSource(blob))).tensors[0]);
  return loadData(`${DATA_FOLDER}/${keysFile(layer, head)}`, read, watch);
}

/** Yields null if not even the summary can be loaded. */
export async function* openHead(
  engine: Engine,
  layer: number,
  index: number,
  progress: (share: number) => void,
): AsyncGenerator<OpenHead | null, void, undefined> {
  const { signal } = engine;
  // The view says which file is missing.
  const orNull = (): null => {
    signal.throwIfAborted();
    return null;
  };
  const [summary, tokens, layerFile] = await Promise.all([
    loadSummary(signal).catch(orNull),
    loadTokens(signal).catch(orNull),
    loadLayer(layer, signal).catch(orNull),
  ]);
  if (!summary) return yield null;
  const head = headOf(summary, layer, index);
  const stored: OpenHead = {
    summary,
    head,
    source: "stored",
    capacities: byTreatment((name) => storedCapacities(summary, head[name])),
    details:
      layerFile && byTreatment((name) => storedDetail(summary, head[name], layerFile[index][name])),
    tokens,
    keysMissing: false,
  };
  yield stored;
  if (!head.shipped) return;

  const watch = { signal, progress: (share: number) => progress(LOADING * share) };
  const keys = await loadKeys(layer, index, watch).catch(orNull);
  if (!keys) {
    yield { ...stored, keysMissing: true };
    return;
  }
  const live = await measureTreatments(engine, keys, (share) =>
    progress(LOADING + (1 - LOADING) * share),
  );
  yield { ...stored, source: "live", capacities: live, details: live };
}
