import type { Point as RatioPoint, StoreName } from "#generated/bindings.ts";
import { STORES } from "#generated/catalogue.ts";
import type { Accuracy, DecodingOptions, SchemeName } from "#generated/scoring/bindings.ts";
import type { SweepOptions } from "../sweep/options.ts";

/** One matrix, written in order. It may stand wherever `measure` takes a store. */
export type WriteRuleName = Exclude<SchemeName, StoreName>;

export const isStore = (scheme: SchemeName): scheme is StoreName =>
  STORES.some(({ name }) => name === scheme);

export interface AccuracyOptions<Name extends SchemeName>
  extends Omit<SweepOptions, "stores">, DecodingOptions {
  /** Stores, and the write rules "decay", "delta" and "gated-delta". */
  stores: readonly Name[];
}

/** One store holding one number of memories. */
export interface Point<Name extends SchemeName = StoreName>
  extends Omit<RatioPoint, "store">, Accuracy {
  store: Name;
}

export const UNDECODED: Accuracy = { accuracy: null, accuracyError: null, expectedAccuracy: null };
