import type { SVGTemplateResult } from "lit-html";
import type { SliceSummary } from "../../engine/keys/report-table.ts";
import type { ConfusedQuery, Report, Retrieval, Treatments } from "../../engine/keys/report.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import type { Treatment } from "../../kit/report/capacities.ts";
import type { Reading } from "./reading.ts";
import type { Upload } from "./upload.ts";

/** How to show a search. This code loads on demand, so it comes with the results. */
export interface SearchParts {
  searchView(study: Study, treatment: Treatment, frame: Frame): SVGTemplateResult;
  confusedList(confused: readonly ConfusedQuery[]): unknown;
  describeSearch(retrieval: Retrieval): string;
  questionNotes(upload: Upload): string[];
}

export interface Study {
  upload: Upload;
  reading: Reading;
  /** For the chosen treatment, which is measured first. */
  report: Report;
  reports: Partial<Treatments>;
  /** Every slice measured so far, under the chosen treatment. */
  slices: SliceSummary[];
  finished: boolean;
  /** Present if there are queries. */
  search: SearchParts | undefined;
}
