import type { StoreReport } from "#generated/bindings.ts";
import { dominanceWarning } from "../../engine/keys/notes.ts";
import type { Report, Retrieval } from "../../engine/keys/report.ts";
import { HOW_TO_LIST } from "../../formats/choose-tensors.ts";
import { showShape } from "../../formats/tensor.ts";
import { shorten, counted } from "../../formats/wording.ts";
import { capacityInWords } from "../../kit/report/capacities.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import { decimal, list, percent, significant, tally, whole } from "../../kit/text/format.ts";
import type { Study } from "./study.ts";

/** Which keys these are: the file, and the choices made within it. */
export function sourceName({ upload, reading }: Study): string {
  return [
    shorten(upload.file.name, 60),
    shorten(reading.tensor, 60),
    reading.sliceCount > reading.tensorCount && `slice ${reading.slice.join()}`,
    upload.transpose && "transposed",
  ]
    .filter(Boolean)
    .join(", ");
}

/** The same, with any file of queries. */
export function filesOf(study: Study): string {
  const { queries, about } = study.upload;
  return (
    sourceName(study) + (queries && !about ? `, searched with ${shorten(queries.name, 60)}` : "")
  );
}

export function whatWasRead(study: Study): string {
  const { format, type, shape } = study.reading;
  const { queries, answers, about } = study.upload;
  const more = Object.entries(about ? {} : { Queries: queries, Answers: answers }).map(
    ([role, file]) => (file ? ` ${role}: ${shorten(file.name, 60)}.` : ""),
  );
  return `${sourceName(study)}: ${format}, ${type}, shape ${showShape(shape)}.${more.join("")}`;
}

/** A refusal without its advice for the command line, whose flags are controls here. */
export function withoutFlags(message?: string): string | undefined {
  return message?.replace(/ \(--[a-z-]+\)/g, "").replace(` ${HOW_TO_LIST}`, "");
}

/** Reasons to doubt the whole report. */
export function warningsOf({ report: { dominant }, reading }: Study): string[] {
  const name = dominant ? reading.coordinateNames[dominant.coordinate] : undefined;
  return [...(dominant ? [dominanceWarning(dominant, name)] : []), ...reading.warnings];
}

/** What was in fact done, since whitening is skipped for too few keys. */
export function treatmentText({ centred, whitened }: Report): string {
  return whitened ? "centred and whitened" : centred ? "centred" : "raw";
}

export function effectiveDimText(effectiveDim: number | null): string {
  return effectiveDim === null ? "unbounded" : significant(effectiveDim, 3);
}

/** A capacity that no measurement reached is only known to exceed the count. */
export function capacityText(store: Omit<StoreReport, "curve">, count: number): string {
  return store.capacity === null || store.extrapolated
    ? `> ${whole(count)}`
    : tally(store.capacity);
}

function describeSearch({
  queries,
  top1,
  top10,
  meanReciprocalRank,
  ndcg10,
  recall10,
  byDim,
}: Retrieval): string {
  const { dim, pca, truncation } = byDim[Math.floor((byDim.length - 1) / 2)];
  return (
    ` Of ${counted(queries, "query")}, ${percent(top1, 1)} find their answer first and ` +
    `${percent(top10, 1)} among the first ten; the mean reciprocal rank is ` +
    `${decimal(meanReciprocalRank, 3)}, nDCG@10 ${decimal(ndcg10, 3)} and recall@10 ${percent(recall10, 1)}. With ${counted(dim, "dimension")}, top-10 is ` +
    `${percent(pca.top10, 1)} by PCA and ${percent(truncation.top10, 1)} by truncation.`
  );
}

export function describeStudy(study: Study, stores: readonly string[]): string {
  const { count, dim, effectiveDim, retrieval } = study.report;
  const held = study.report.stores
    .filter(({ store }) => stores.includes(store))
    .map((one) => `${storeLabel(one.store)} ${capacityInWords(one, count)}`);
  return (
    `${sourceName(study)}: ${whole(count)} keys of ${counted(dim, "dimension")}, ` +
    `${treatmentText(study.report)}. Their effective dimension is ` +
    `${effectiveDimText(effectiveDim)}. Keys that each store keeps apart: ${list(held)}.` +
    (retrieval ? describeSearch(retrieval) : "") +
    warningsOf(study)
      .map((warning) => ` ${warning}`)
      .join("")
  );
}
