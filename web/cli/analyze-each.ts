/** Several slices or tensors, one at a time: they must not be mixed, and need not all fit in memory. */
import type { AnalysisSettings } from "#generated/bindings.ts";
import { analyze } from "../api/analyze.ts";
import { EMPTY_SLICE, hasTooFewKeys } from "../engine/keys/notes.ts";
import { vectorsOf, withFileRows } from "../formats/load-keys.ts";
import { placeOf, type Matrix, type Opened } from "../formats/opening.ts";
import type { Summary } from "./analyze-text.ts";
import { jsonItem, withProgress } from "./output.ts";

interface Outcome {
  summaries: Summary[];
  /** The full reports, if JSON was asked for. */
  items: Buffer[];
  /** The reader's notes, which no report holds. */
  notes: string[];
}

export async function analyzeEach(
  opened: Opened,
  matrices: Matrix[],
  settings: AnalysisSettings,
  { byTensor, json }: { byTensor: boolean; json: boolean },
): Promise<Outcome> {
  const [summaries, items, notes]: [Summary[], Buffer[], Set<string>] = [[], [], new Set()];

  async function measure(
    matrix: Matrix,
    onProgress: (share: number) => void,
  ): Promise<[Summary, object]> {
    const place = { tensor: matrix.tensor.name, slice: matrix.slice };
    const unmeasured = (mark: Summary["mark"] & string, note: string): [Summary, object] => [
      { ...place, mark, warnings: [], notes: [note] },
      { [mark]: true, count: 0, effectiveDim: null, stores: [], notes: [note] },
    ];
    if (matrix.fault) return unmeasured("skipped", matrix.fault);
    const keys = await opened.load(matrix);
    for (const note of keys.notes) notes.add(note);
    try {
      const report = await analyze(vectorsOf(keys), { ...settings, onProgress });
      const { count, dim, effectiveDim, centred, whitened, dominant } = report;
      const stores = report.stores.map(({ curve, ...rest }) => rest);
      const summary = {
        ...place,
        measured: { count, dim, effectiveDim, centred, whitened, stores },
        warnings: [...report.notes.slice(0, dominant ? 1 : 0), ...opened.warnings(matrix.tensor)],
        notes: report.notes.slice(dominant ? 1 : 0),
      };
      return [summary, withFileRows(report, keys.origins)];
    } catch (cause) {
      if (hasTooFewKeys(cause)) return unmeasured("empty", EMPTY_SLICE);
      throw new Error(`${placeOf(matrix)}: ${(cause as Error).message}`, { cause });
    }
  }

  await withProgress(async (progress) => {
    for (const [at, matrix] of matrices.entries()) {
      const [summary, report] = await measure(matrix, (share) =>
        progress((at + share) / matrices.length),
      );
      summaries.push(summary);
      if (json)
        items.push(
          jsonItem({
            ...(byTensor && { tensor: summary.tensor }),
            slice: summary.slice,
            ...report,
          }),
        );
    }
  }, "Measuring");
  if (!summaries.some(({ measured }) => measured))
    throw new Error(`Nothing could be measured. ${EMPTY_SLICE}`);
  return { summaries, items, notes: [...notes] };
}
