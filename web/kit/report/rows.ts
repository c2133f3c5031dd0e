/** The rows of a table for each chart of a report. */
import type { Report } from "../../engine/keys/report.ts";
import type { Row } from "../../engine/keys/report-table.ts";

export function histogramRows({ histogram }: Pick<Report, "histogram">): Row[] {
  return histogram.map(({ from, to, share, randomShare }) => ({
    similarity_from: from,
    similarity_to: to,
    share_of_pairs: share,
    random_share_of_pairs: randomShare,
  }));
}

export function spectrumRows({ spectrum }: Pick<Report, "spectrum">): Row[] {
  return spectrum.map((share, i) => ({ direction: i + 1, share_of_energy: share }));
}
