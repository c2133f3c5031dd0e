/** How well given keys can be told apart, by each store. */
import type { Analysis, AnalysisSettings } from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { completed } from "../runtime/operation.ts";
import { writeNotes } from "./notes.ts";
import { lent, type NamedKeys, type Questions, type Report } from "./report.ts";
import { searchOf } from "./search.ts";

/** `analyze`, for a figure's own engine. */
export async function analyzeKeys(
  engine: Engine,
  keys: NamedKeys,
  { queries, answers, ...settings }: AnalysisSettings & Questions = {},
  onProgress?: (share: number) => void,
): Promise<Report> {
  // Not `instanceof`, which fails for an array made in another frame.
  if (keys?.data?.[Symbol.toStringTag] !== "Float32Array") {
    throw new RangeError("keys must be { data, dim }, with data a Float32Array of one row a key");
  }
  const search =
    (queries ?? answers ?? null) === null ? null : searchOf(keys, { queries, answers });
  const partial = keys.rows !== undefined;
  const found: Analysis = await completed(
    search
      ? search.run(engine, settings)
      : engine.run("analyze", { keys: lent(keys), settings: { ...settings, partial } }),
    onProgress,
  );
  const { zeroRows, vanishedRows, relativeLength, unusualQueries, ...measured } = found;
  const retrieval = found.retrieval && search ? search.labelled(found.retrieval) : null;
  const facts = { ...measured, spectrum: [...found.spectrum], retrieval };
  const notes = writeNotes(facts, {
    zeroRows,
    vanishedRows,
    partial,
    askedToWhiten: !!settings.whiten,
  });
  return { ...facts, notes: [...notes, ...(search?.notes(found) ?? [])] };
}
