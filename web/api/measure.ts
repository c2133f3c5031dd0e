import type {
  StoreName,
  SweepOptions,
  DecodingOptions,
  SchemeName,
  ScoredPoint,
} from "#generated/bindings.ts";
import { STORES } from "#generated/catalogue.ts";
import { completed } from "../engine/runtime/operation.ts";
import { openEngine } from "../engine/runtime/pool.ts";
import { checkOptions } from "./checks.ts";

/** One matrix, written in order. It may stand wherever `measure` takes a store. */
export type WriteRuleName = Exclude<SchemeName, StoreName>;

export const isStore = (scheme: SchemeName): scheme is StoreName =>
  STORES.some(({ name }) => name === scheme);

export interface AccuracyOptions<Name extends SchemeName>
  extends Omit<SweepOptions, "stores">, DecodingOptions {
  /** Stores, and the write rules "decay", "delta" and "gated-delta". */
  stores: readonly Name[];
  /** Each from 1 to 2²⁶. */
  memories: readonly number[];
}

/** One store holding one number of memories. */
export interface Point<Name extends SchemeName = StoreName> extends Omit<ScoredPoint, "scheme"> {
  store: Name;
}

export interface MeasureOptions<Name extends SchemeName = StoreName> extends AccuracyOptions<Name> {
  /** Cancels the measurement, which rejects with the signal's reason. */
  signal?: AbortSignal | undefined;
  /** How many workers it may use at once, 1 to 8. The default is one a core. */
  workers?: number | undefined;
  /** Called with the share of the work that is done, rising to 1. */
  onProgress?: ((progress: number) => void) | undefined;
}

export interface CapacityOptions extends Pick<
  SweepOptions,
  "dim" | "sharpness" | "querySimilarity"
> {
  store: StoreName;
}

const MEASURE_OPTIONS = [
  "stores",
  "dim",
  "memories",
  "queries",
  "trials",
  "seed",
  "sharpness",
  "sharpnessRule",
  "referenceLength",
  "querySimilarity",
  "keySkew",
  "sharedValue",
  "vocabulary",
  "valueDim",
  "decay",
  "writeStrength",
  "workers",
  "signal",
  "onProgress",
] satisfies (keyof MeasureOptions)[];

const CAPACITY_OPTIONS = [
  "store",
  "dim",
  "sharpness",
  "querySimilarity",
] satisfies (keyof CapacityOptions)[];

/**
 * Fills each store with random keys and measures how well it recalls them. Gives a point for each
 * store and each number of memories, store by store. Bad options reject with a RangeError.
 */
export async function measure<Name extends SchemeName = StoreName>(
  options: MeasureOptions<Name>,
): Promise<Point<Name>[]> {
  checkOptions("measure", options, MEASURE_OPTIONS);
  const { workers, signal, onProgress, vocabulary, valueDim, decay, writeStrength, ...sweep } =
    options;
  const engine = openEngine({ workers, signal });
  const onlyStores = Array.isArray(sweep.stores) && sweep.stores.every(isStore);
  if (onlyStores && (vocabulary ?? valueDim ?? decay ?? writeStrength) === undefined) {
    const states = engine.run("sweep", { options: sweep as SweepOptions, live: false });
    const { points } = await completed(states, onProgress);
    const undecoded = { accuracy: null, accuracyError: null, expectedAccuracy: null };
    return points.map((point) => ({ ...point, store: point.store as Name, ...undecoded }));
  }
  const states = engine.run("measure", {
    stores: sweep.stores,
    sweep: { ...(sweep as SweepOptions), stores: [] },
    decoding: { vocabulary, valueDim, decay, writeStrength },
  });
  const points = await completed(states, onProgress);
  return points.map(({ scheme, ...point }) => ({ store: scheme as Name, ...point }));
}

/**
 * How many random unit keys a store holds before interference matches the signal, in theory.
 * Null for least squares with an inexact query.
 */
export async function expectedCapacity(options: CapacityOptions): Promise<number | null> {
  checkOptions("expectedCapacity", options, CAPACITY_OPTIONS);
  const { store, ...setting } = options;
  if (typeof store !== "string") {
    throw new RangeError(`store must be the name of a store, not ${String(store)}`);
  }
  const [{ capacity }] = await openEngine().call("capacities", { stores: [store], ...setting });
  return capacity;
}
