/** The files in public/data/gpt2, which scripts/gpt2/summarise.ts writes. */
import type { Report } from "../../engine/keys/report.ts";
import { loadData } from "../../kit/load/data.ts";
import type { Capacities, Treatment } from "../../kit/report/capacities.ts";

export const DATA_FOLDER = "data/gpt2";
export const LAYERS = 12;
export const HEADS_A_LAYER = 12;
/** Histograms are stored as whole numbers out of this many pairs. */
export const HISTOGRAM_TOTAL = 100_000;

/** Where a head's attention goes: see `habit_masks` in scripts/gpt2/export.py. */
export type Habit = "first" | "self" | "previous" | "copy" | "afterCopy";

export interface StoredMeasure {
  effectiveDim: number;
  /** In the order of `Summary.stores`. */
  ratios: number[];
  capacities: number[];
}

export interface StoredHead extends Record<Treatment, StoredMeasure> {
  layer: number;
  head: number;
  /** Whether its keys are in the folder too. */
  shipped: boolean;
  /** The share of its centred keys' variance that position explains. */
  positionShare: number;
  habits: Record<Habit, number>;
  /** Softmax's capacity on the centred keys of the first passage alone. */
  onePassageCapacity: number;
}

export interface Summary {
  model: { name: string; revision: string };
  text: Record<string, string | number>;
  passageTokens: number;
  attentionError: number;
  mlp: { units: number; activeShare: number; activeShareByLayer: number[] };
  count: number;
  dim: number;
  stores: string[];
  randomCapacities: number[];
  randomHistogram: number[];
  heads: StoredHead[];
}

/** What only the open head needs. A layer's file holds this for each of its heads. */
export type StoredDetail = Record<
  Treatment,
  {
    histogram: number[];
    spectrum: number[];
    closestPairs: [first: number, second: number, similarity: number, share: number][];
  }
>;

export type Detail = Pick<Report, "effectiveDim" | "histogram" | "spectrum" | "closestPairs">;

export function keysFile(layer: number, head: number): string {
  return `head-${layer}-${head}.npy`;
}

function loadJson<Content>(name: string, signal?: AbortSignal): Promise<Content> {
  const parse = async (file: Blob): Promise<Content> => JSON.parse(await file.text()) as Content;
  return loadData(`${DATA_FOLDER}/${name}`, parse, { signal });
}

export function loadSummary(signal?: AbortSignal): Promise<Summary> {
  return loadJson("summary.json", signal);
}

export function loadTokens(signal?: AbortSignal): Promise<string[]> {
  return loadJson("tokens.json", signal);
}

export function loadLayer(layer: number, signal?: AbortSignal): Promise<StoredDetail[]> {
  return loadJson(`layer-${layer}.json`, signal);
}

export function headOf(summary: Summary, layer: number, head: number): StoredHead {
  return summary.heads[layer * HEADS_A_LAYER + head];
}

export function storedCapacities(summary: Summary, measure: StoredMeasure): Capacities {
  const stores = summary.stores.map((store, i) => ({
    store,
    ratio: measure.ratios[i],
    capacity: measure.capacities[i],
    extrapolated: measure.capacities[i] > summary.count,
    randomCapacity: summary.randomCapacities[i],
  }));
  return { count: summary.count, stores };
}

export function storedDetail(
  summary: Summary,
  { effectiveDim }: StoredMeasure,
  { histogram, spectrum, closestPairs }: StoredDetail[Treatment],
): Detail {
  const edge = (bin: number): number => (2 * bin) / histogram.length - 1;
  return {
    effectiveDim,
    spectrum,
    histogram: histogram.map((pairs, bin) => ({
      from: edge(bin),
      to: edge(bin + 1),
      share: pairs / HISTOGRAM_TOTAL,
      randomShare: summary.randomHistogram[bin] / HISTOGRAM_TOTAL,
    })),
    closestPairs: closestPairs.map(([first, second, similarity, share]) => ({
      first,
      second,
      similarity,
      share,
    })),
  };
}

export function byTreatment<Value>(
  make: (treatment: Treatment) => Value,
): Record<Treatment, Value> {
  return { raw: make("raw"), centred: make("centred"), whitened: make("whitened") };
}
