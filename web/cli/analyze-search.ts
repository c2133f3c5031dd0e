/** What given queries add to the text of a report. */
import type { SearchScores } from "#generated/bindings.ts";
import type { Retrieval } from "../engine/keys/report.ts";
import { fullName } from "../formats/load-keys.ts";
import { formatPercent, formatTable } from "./output.ts";

const cells = ({ top1, top10, meanReciprocalRank }: SearchScores): string[] => [
  formatPercent(top1),
  formatPercent(top10),
  meanReciprocalRank.toFixed(3),
];

/** Labels may be whole sentences, so each has a line. */
function confusedText({ confused }: Retrieval): string[] {
  const entries = confused.map(
    (one) =>
      `${fullName(one.queryLabel, `query ${one.query}`)}\n` +
      `  seeks  ${one.similarity.toFixed(4)}  ${fullName(one.answerLabel, `key ${one.answer}`)}` +
      `  (rank ${one.rank.toLocaleString("en")})\n` +
      `  finds  ${one.nearestSimilarity.toFixed(4)}  ${fullName(one.nearestLabel, `key ${one.nearest}`)}`,
  );
  return entries.length > 0
    ? [["The worst-confused queries, with cosines:", ...entries].join("\n")]
    : [];
}

export function searchText(retrieval: Retrieval): string[] {
  const { queries, byDim, ndcg10, recall10 } = retrieval;
  const [top1, top10, reciprocal] = cells(retrieval);
  const asked = queries === 1 ? "1 query" : `${queries.toLocaleString("en")} queries`;
  const sweep = formatTable(
    ["dim", "PCA top-1", "top-10", "MRR", "truncation top-1", "top-10", "MRR"],
    byDim.map(({ dim, pca, truncation }) => [String(dim), ...cells(pca), ...cells(truncation)]),
  );
  return [
    `Nearest key by cosine, over ${asked}: top-1 ${top1}, top-10 ${top10}, ` +
      `mean reciprocal rank (MRR) ${reciprocal},\nnDCG@10 ${ndcg10.toFixed(3)}, recall@10 ${formatPercent(recall10)}.`,
    sweep,
    ...confusedText(retrieval),
  ];
}
