import { BYTES_OR_BITS, looksPacked } from "./bits.ts";
import { matchLabels, type LabelFile } from "./labels.ts";
import { MOST_NUMBERS } from "./limits.ts";
import { sampleRows, upTo } from "./sample.ts";
import { checkedSlice, faultOfShape, keyShape, type Tensor } from "./tensor.ts";
import { counted, visible } from "./wording.ts";

/** Progress is told after this many numbers. */
const PROGRESS_STEP = 2 ** 17;

export interface Selection {
  slice?: readonly number[] | undefined;
  transpose?: boolean | undefined;
  /** Whether each number is eight coordinates. Without it, numbers that could be raise a question. */
  packedBits?: boolean | undefined;
  /** One for each key in the file. They replace any that the file has. */
  labels?: LabelFile | undefined;
  /** Chooses the rows of a sample. */
  seed?: number | undefined;
  /** 1 for queries, of which one is enough. */
  fewest?: number;
  mostNumbers?: number;
  onProgress?: ((share: number) => void) | undefined;
}

export interface LoadedKeys {
  data: Float32Array;
  dim: number;
  labels?: string[];
  /** A table's ids and the names of its key's columns, for matching queries and answers. */
  ids?: string[];
  columns?: string[] | undefined;
  /** Each key's place in the file, from 0. It differs from its place in `data` in a sample. */
  origins: Float64Array;
  sampled: boolean;
  notes: string[];
}

/** Reads one slice as keys: all of them, or a seeded sample of as many as can be held. */
export async function loadKeys(tensor: Tensor, selection: Selection = {}): Promise<LoadedKeys> {
  const { transpose = false, seed = 0, mostNumbers = MOST_NUMBERS, onProgress } = selection;
  const fault = faultOfShape(tensor, transpose, selection.fewest);
  if (fault) throw new Error(fault);
  const { count, dim } = keyShape(tensor, transpose);
  const slice = checkedSlice(tensor, selection.slice);
  const given = selection.labels && matchLabels(selection.labels, count);

  const kept = Math.min(count, Math.floor(mostNumbers / dim));
  const [origins, coordinates] = [sampleRows(kept, count, seed), upTo(dim)];
  const [rowStep, columnStep] = transpose ? [1, dim] : [dim, 1];
  const data = new Float32Array(kept * dim);
  let [stored, vanished] = [0, 0];
  const filled = await tensor.fill(
    {
      rows: transpose ? coordinates : origins,
      columns: transpose ? origins : coordinates,
      put(i, j, value) {
        const single = Math.fround(value);
        data[i * rowStep + j * columnStep] = single;
        if (single === 0 && value !== 0) vanished++;
        if (++stored % PROGRESS_STEP === 0) onProgress?.(stored / data.length);
        return Number.isFinite(single);
      },
    },
    slice,
  );

  // A model's weights and caches are never packed so.
  const mayBeBits = !transpose && slice.length === 0 && !tensor.name.endsWith("weight");
  if (selection.packedBits === undefined && mayBeBits && looksPacked(data))
    throw new Error(BYTES_OR_BITS);

  const notes = [...tensor.notes, ...(filled.notes ?? []), ...(given?.notes ?? [])];
  const sampled = kept < count;
  if (sampled) {
    notes.push(
      `There are ${counted(count, "key")}, more than can be held. ` +
        `A random sample of ${kept.toLocaleString("en")} was read, with seed ${seed}.`,
    );
  }
  if (vanished > 0) {
    notes.push(`Read ${counted(vanished, "number")} too small for single precision as 0.`);
  }
  const own = transpose ? filled.columnLabels : filled.rowLabels;
  const labels = given ? Array.from(origins, (origin) => given.labels[origin]) : own;
  const { rowIds: ids, columnLabels: columns } = filled;
  const names = !transpose && { ...(ids && { ids }), columns };
  return { data, dim, ...(labels && { labels }), ...names, origins, sampled, notes };
}

/** Keys or queries as `analyze` takes them. */
export interface Vectors extends Pick<LoadedKeys, "data" | "dim" | "labels" | "ids"> {
  rows?: Float64Array;
}

/** A sample keeps its rows, so that `analyze` can refuse to match it with anything. */
export function vectorsOf({ data, dim, labels, ids, sampled, origins }: LoadedKeys): Vectors {
  return {
    data,
    dim,
    ...(labels && { labels }),
    ...(ids && { ids }),
    ...(sampled && { rows: origins }),
  };
}

/** What to call a key. A token's own spaces would not show without quotes. */
export function fullName(label: string | null | undefined, otherwise: string): string {
  if (!label) return otherwise;
  return visible(label === label.trim() ? label : `"${label}"`);
}

interface Paired {
  closestPairs: { first: number; second: number }[];
}

/** A report whose pairs are numbered by the file's rows, and not by the sample's. */
export function withFileRows<Report extends Paired>(report: Report, origins: Float64Array): Report {
  const closestPairs = report.closestPairs.map((pair) => ({
    ...pair,
    first: origins[pair.first],
    second: origins[pair.second],
  }));
  return { ...report, closestPairs };
}
