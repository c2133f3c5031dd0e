import {
  headOf,
  loadLayer,
  loadSummary,
  type StoredHead,
} from "../../../figures/real-keys/stored.ts";
import type { Treatment } from "../../../kit/report/capacities.ts";
import { percent, roughly, significant, whole } from "../../../kit/text/format.ts";

type Measure = (head: StoredHead) => number;

/** The lower of two middles, not their mean, so that a phrase can open the head that it quotes. */
function medianHead(heads: readonly StoredHead[], measure: Measure): StoredHead {
  return heads.toSorted((a, b) => measure(a) - measure(b))[(heads.length - 1) >> 1];
}

function median(heads: readonly StoredHead[], measure: Measure): number {
  return measure(medianHead(heads, measure));
}

/** All are read from the stored summary, which a test holds to the live engine. */
export default async function numbers(): Promise<Record<string, string>> {
  const summary = await loadSummary();
  const { heads, stores } = summary;
  const random = (store: string): number => summary.randomCapacities[stores.indexOf(store)];
  const capacity =
    (store: string, treatment: Treatment = "centred") =>
    (head: StoredHead): number =>
      head[treatment].capacities[stores.indexOf(store)];
  const softmax = capacity("softmax");
  const centredDim: Measure = (head) => head.centred.effectiveDim;
  const whitenedDim: Measure = (head) => head.whitened.effectiveDim;
  const settingsOfMedian = (measure: Measure): string => {
    const { layer, head } = medianHead(heads, measure);
    return `layer=${layer}&head=${head}`;
  };

  const [worst, best] = [headOf(summary, 2, 10), headOf(summary, 7, 2)];
  if (heads.some((head) => softmax(head) < softmax(worst) || softmax(head) > softmax(best))) {
    throw new Error("The chapter links to the wrong heads as the most crowded and the roomiest.");
  }
  const previous = headOf(summary, 4, 11);
  const [first, second, third] = (await loadLayer(4))[11].centred.spectrum;
  const positional = heads.filter(({ positionShare }) => positionShare > 0.75);
  const others = heads.filter(({ positionShare }) => positionShare < 0.5);

  return {
    count: whole(summary.count),
    dimHead: settingsOfMedian(centredDim),
    softmaxHead: settingsOfMedian(softmax),
    relu2Head: settingsOfMedian(capacity("relu2")),
    leastSquaresHead: settingsOfMedian(capacity("least-squares")),
    whitenedDimHead: settingsOfMedian(whitenedDim),
    whitenedSoftmaxHead: settingsOfMedian(capacity("softmax", "whitened")),
    medianDim: significant(median(heads, centredDim)),
    randomSoftmax: roughly(random("softmax")),
    medianSoftmax: roughly(median(heads, softmax)),
    worstSoftmax: roughly(softmax(worst)),
    bestSoftmax: roughly(softmax(best)),
    bestShortfall: roughly(random("softmax") / softmax(best)),
    randomRelu2: roughly(random("relu2")),
    medianRelu2: roughly(median(heads, capacity("relu2"))),
    medianLeastSquares: roughly(median(heads, capacity("least-squares"))),
    previousShare: percent(previous.habits.previous),
    previousEnergy: percent(first + second + third),
    previousSoftmax: roughly(softmax(previous)),
    positionalHeads: whole(positional.length),
    positionalSoftmax: roughly(median(positional, softmax)),
    otherHeads: whole(others.length),
    otherSoftmax: roughly(median(others, softmax)),
    whitenedDim: whole(median(heads, whitenedDim)),
    whitenedSoftmax: roughly(median(heads, capacity("softmax", "whitened"))),
    onePassageShare: percent(median(heads, (head) => head.onePassageCapacity / softmax(head))),
  };
}
