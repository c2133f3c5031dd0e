import type { Engine } from "../runtime/engine.ts";
import { rowsOf } from "./flat.ts";
import type { Flat, Rows } from "./flat.ts";

export interface AttentionLookup {
  /** The whole sentence. The other lists stop at the token that asks. */
  words: string[];
  query: number[];
  keys: Rows;
  values: Rows;
  scores: number[];
  weights: number[];
  /** Summed pair by pair. */
  output: number[];
  /** Without the softmax: the sum of outer products, and its product with the query. */
  collapsed: { matrix: Rows; output: number[] } | null;
  /** What the layer must keep for the next token. */
  storedNumbers: number;
}

type RawLookup = Flat<
  Pick<AttentionLookup, "words" | "storedNumbers">,
  "query" | "keys" | "values" | "scores" | "weights" | "output"
> & { matrix?: Float64Array; matrixOutput?: Float64Array };

/** One step of causal attention over an illustrative sentence. `token` counts from 1. */
export async function attentionLookup(
  engine: Engine,
  args: { token: number; softmax: boolean; tied: boolean },
): Promise<AttentionLookup> {
  const raw = await engine.call<RawLookup>("attentionLookup", args);
  const { matrix, matrixOutput, query, output } = raw;
  return {
    words: raw.words,
    query: [...query],
    keys: rowsOf(raw.keys, query.length),
    values: rowsOf(raw.values, output.length),
    scores: [...raw.scores],
    weights: [...raw.weights],
    output: [...output],
    collapsed:
      matrix && matrixOutput
        ? { matrix: rowsOf(matrix, query.length), output: [...matrixOutput] }
        : null,
    storedNumbers: raw.storedNumbers,
  };
}
