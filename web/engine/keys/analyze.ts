/** How well given keys can be told apart, by each store. */
import type { Analysis, AnalysisSettings } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { measureRows, measuringWork } from "./measure-rows.ts";
import { writeNotes } from "./notes.ts";
import { sum, type Stage } from "./plan.ts";
import type { Keys, NamedKeys, Questions, Report } from "./report.ts";
import type { Search } from "./retrieval/search.ts";
import { survey } from "./survey.ts";

/** Only the last has the report. */
export interface AnalysisProgress {
  progress: number;
  report: Report | null;
}

/** Among several slices, this marks one as empty and stops none of the others. */
export class TooFewKeys extends RangeError {}
export const EMPTY_SLICE =
  "A slice is empty if it has fewer than two keys that are not zero, or that differ when centred.";

/** Checks the input and fills in the defaults. */
async function settle(engine: Engine, keys: Keys, given: AnalysisSettings): Promise<Analysis> {
  // Not `instanceof`, which fails for an array made in another frame.
  if (keys?.data?.[Symbol.toStringTag] !== "Float32Array") {
    throw new RangeError("keys must be { data, dim }, with data a Float32Array of one row a key");
  }
  return await engine.call("settleAnalysis", {
    settings: given,
    dim: keys.dim,
    numbers: keys.data.length,
  });
}

/** Its code loads on demand, with the module that it calls. */
async function searchOf(
  engine: Engine,
  keys: NamedKeys,
  { queries, answers }: Questions,
): Promise<Search | undefined> {
  if ((queries ?? answers ?? null) === null) return undefined;
  const { openSearch } = await import("./retrieval/search.ts");
  return await openSearch(engine, keys, { queries, answers });
}

/** Turns the work that stages yield into the share of `total` done so far. */
function pacer(
  total: number,
): <Result>(stage: Stage<Result>) => AsyncGenerator<AnalysisProgress, Result> {
  let done = 0;
  return async function* (stage) {
    try {
      for (;;) {
        const step = await stage.next();
        if (step.done) return step.value;
        done += step.value;
        yield { progress: Math.min(done / total, 0.99), report: null };
      }
    } finally {
      // A caller that stops listening also stops the slices.
      await stage.return(undefined as never);
    }
  };
}

/** `analyze`, for a figure's own engine. */
export async function* analyzeKeys(
  engine: Engine,
  keys: NamedKeys,
  { queries, answers, ...given }: AnalysisSettings & Questions = {},
): AsyncGenerator<AnalysisProgress> {
  const asked = await settle(engine, keys, given);
  const search = await searchOf(engine, keys, { queries, answers });
  const { dim } = keys;
  // The amount of work is not known until the survey has counted the rows.
  const { rows, distinct, originals, dominant } = yield* pacer(Infinity)(survey(engine, keys));
  const zeroRows = keys.data.length / dim - rows.length;
  if (rows.length < 2) {
    const aside = zeroRows > 0 ? ` once rows of zeros are left out` : "";
    throw new TooFewKeys(`data must hold at least 2 keys, not ${rows.length}${aside}`);
  }

  const settings = { ...asked, whiten: asked.whiten && rows.length > dim + 1 };
  const duplicates = rows.length - distinct.length;
  const repeat = duplicates > 0 && distinct.length > (settings.whiten ? dim + 1 : 1);
  const counts = repeat ? [rows.length, distinct.length] : [rows.length];
  const works = counts.map((count) => measuringWork(count, dim, settings));
  const paced = pacer(sum(works) + (search?.work(counts, settings) ?? 0));

  const all = yield* paced(measureRows(engine, keys, rows, settings, search?.inFull(settings)));
  if (!all) throw new TooFewKeys("centring leaves fewer than 2 keys: the rows are all the same");
  const again = search?.storesAlone(settings, originals);
  const once = repeat ? yield* paced(measureRows(engine, keys, distinct, settings, again)) : null;

  const facts = {
    ...all,
    duplicates,
    dominant,
    withoutDuplicates: once && {
      count: once.count,
      effectiveDim: once.effectiveDim,
      stores: once.stores,
    },
  };
  const history = { zeroRows, vanishedRows: rows.length - all.count, askedToWhiten: asked.whiten };
  const notes = [...writeNotes(facts, history), ...(search?.notes(all) ?? [])];
  yield { progress: 1, report: { ...facts, notes } };
}

/** The report at the end of `analyzeKeys`. */
export async function reportOf(
  analysis: AsyncIterable<AnalysisProgress>,
  onProgress?: (fraction: number) => void,
): Promise<Report> {
  for await (const { progress, report } of analysis) {
    onProgress?.(progress);
    if (report) return report;
  }
  throw new Error("The analysis ended without a report.");
}
