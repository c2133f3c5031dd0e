import type { AnalysisSettings } from "#generated/bindings.ts";
import { hasTooFewKeys } from "../../engine/keys/notes.ts";
import { analyzeKeys } from "../../engine/keys/analyze.ts";
import type { SliceSummary } from "../../engine/keys/report-table.ts";
import type { Questions, Report, Treatments } from "../../engine/keys/report.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { vectorsOf, type LoadedKeys } from "../../formats/load-keys.ts";
import { placeOf, type Matrix } from "../../formats/opening.ts";
import type { Treatment } from "../../kit/report/capacities.ts";
import { MOST_SLICES, Reader, type Reading } from "./reading.ts";
import { questionsOf } from "./search/questions.ts";
import type { Upload } from "./upload.ts";

const SETTINGS: Record<Treatment, AnalysisSettings> = {
  raw: {},
  centred: { centre: true },
  whitened: { centre: true, whiten: true },
};

/** Above this, reading a file takes about as long as measuring it. */
const LARGE_FILE = 2 ** 24;

export interface Study {
  upload: Upload;
  reading: Reading;
  /** For the chosen treatment, which is measured first. */
  report: Report;
  reports: Partial<Treatments>;
  /** Every slice measured so far, under the chosen treatment. */
  slices: SliceSummary[];
  finished: boolean;
}

interface Settings {
  treatment: Treatment;
  seed: number;
  pairs: number;
  exact: boolean;
}

/** Holds each file's latest work, so that a change of treatment or labels repeats none of it. */
function latest<Work>(fresh: () => Work): (file: object, ...choices: unknown[]) => Work {
  const held = new WeakMap<object, { key: string; work: Work }>();
  return (file, ...choices) => {
    const key = JSON.stringify(choices);
    const earlier = held.get(file);
    const work = earlier?.key === key ? earlier.work : fresh();
    held.set(file, { key, work });
    return work;
  };
}

const reportsOf = latest<Partial<Treatments>>(() => ({}));
const summariesOf = latest<Record<Treatment, SliceSummary[]>>(() => ({
  raw: [],
  centred: [],
  whitened: [],
}));

async function summarise(matrix: Matrix, measure: () => Promise<Report>): Promise<SliceSummary> {
  const place = { tensor: matrix.tensor.name, slice: [...matrix.slice] };
  const unmeasured = { ...place, count: 0, dim: 0, effectiveDim: null, stores: [] };
  if (matrix.fault) return { ...unmeasured, skipped: matrix.fault };
  try {
    const { count, dim, effectiveDim, stores } = await measure();
    return { ...place, count, dim, effectiveDim, stores: stores.map(({ curve, ...rest }) => rest) };
  } catch (cause) {
    if (hasTooFewKeys(cause)) return { ...unmeasured, empty: true };
    // The reader's own errors already say where they are.
    if (!(cause instanceof RangeError)) throw cause;
    throw new Error(`${placeOf(matrix)}: ${cause.message}`, { cause });
  }
}

/** Measures the chosen slice under each treatment, then every slice under the chosen one. */
export async function* study(
  engine: Engine,
  upload: Upload,
  { treatment, seed, pairs, exact }: Settings,
  progress: (share: number) => void,
): AsyncGenerator<Study> {
  const { file, tensor, transpose = false, packedBits, columns, labelColumn } = upload;
  const choices = [transpose, packedBits, columns, labelColumn, seed, exact];
  const search = upload.queries !== undefined;
  const readingShare = file.size > LARGE_FILE ? 0.5 : 0.1;
  const order = [...new Set([treatment, ...(Object.keys(SETTINGS) as Treatment[])])];
  let [done, total, measuring] = [0, order.length, false];
  const reader = new Reader(upload, seed, engine.signal, (share) => {
    if (!measuring) progress(readingShare * share);
  });
  const measure = (keys: LoadedKeys, how: Treatment, questions?: Questions): Promise<Report> => {
    measuring = true;
    const settings = { ...SETTINGS[how], seed, pairs, exact, ...questions };
    return analyzeKeys(engine, vectorsOf(keys), settings, (share) =>
      progress(readingShare + ((1 - readingShare) * (done + share)) / total),
    );
  };
  const asked = new Map<Reading, Questions>();
  const measureShown = async (reading: Reading, how: Treatment): Promise<Report> => {
    const keys = await reader.keys(reading);
    if (search && !asked.has(reading))
      asked.set(reading, await questionsOf(upload, keys, reading.slice, engine.signal));
    return await measure(keys, how, asked.get(reading));
  };
  // Queries belong to one set of keys.
  const listedCount = ({ sliceCount }: Reading): number =>
    !search && sliceCount > 1 && sliceCount <= MOST_SLICES ? sliceCount : 0;

  async function firstMeasured(): Promise<[Reading, Partial<Treatments>]> {
    let failure: unknown;
    for await (const reading of reader.candidates()) {
      const reports = reportsOf(
        search ? upload : file,
        reading.tensor,
        reading.slice,
        pairs,
        ...choices,
      );
      total = order.length + listedCount(reading);
      try {
        reports[treatment] ??= await measureShown(reading, treatment);
        return [reading, reports];
      } catch (cause) {
        if (!hasTooFewKeys(cause)) throw cause;
        failure = cause;
      }
    }
    throw failure;
  }

  const [reading, reports] = await firstMeasured();
  const slices = search ? [] : summariesOf(file, tensor, ...choices)[treatment];
  const soFar = (): Study => ({
    upload,
    reading,
    report: reports[treatment] as Report,
    reports: { ...reports },
    slices: [...slices],
    finished: done === total,
  });

  done = slices.length;
  for (const next of order) {
    try {
      reports[next] ??= await measureShown(reading, next);
    } catch (cause) {
      // Rows that are all alike can be measured, but not once they are centred.
      if (!hasTooFewKeys(cause)) throw cause;
    }
    done++;
    yield soFar();
  }
  const matrices = slices.length < listedCount(reading) ? await reader.matrices() : [];
  while (slices.length < matrices.length) {
    const at = slices.length;
    slices[at] = await summarise(
      matrices[at],
      async () => await measure(await reader.load(matrices[at]), treatment),
    );
    done = order.length + slices.length;
    yield soFar();
  }
}
