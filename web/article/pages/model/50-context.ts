import { params, EXAMPLES, SIZES } from "../../../figures/context-recall/settings.ts";
import { ORDINARY, type Recorded } from "../../../figures/context-recall/record.ts";
import recordings from "../../../figures/context-recall/recordings.json" with { type: "json" };
import { ranked, type Size } from "../../../figures/context-recall/run.ts";
import { percent, significant, whole } from "../../../kit/text/format.ts";
import { claim, setting } from "../../phrases.ts";

const [usual, colon, plain] = (recordings.runs as unknown as Recorded).map(({ run }) => run);

const best = (size: Size): number => size.ratio[ranked(size)[0]];
const accuracy = ({ right, asked }: Size): number => right / asked;

export default function numbers(): Promise<Record<string, string>> {
  const { pairs, layer, head } = params;
  const opened = SIZES.indexOf(pairs.initial);
  const index = layer.initial * usual.heads + head.initial;
  const [fewest, size, most] = [0, opened, SIZES.length - 1].map((i) => usual.sizes[i]);
  claim(
    colon.sizes.every(
      (one, i) => Math.abs(accuracy(one) - accuracy(usual.sizes[i])) < 0.15 && best(one) < 0.5,
    ),
    "the two wordings give much the same curves",
  );
  claim(most.ratio.filter((ratio) => ratio < 1).length === 2, "two heads stay clean");
  return Promise.resolve({
    heads: whole(size.ratio.length),
    pairs: whole(size.pairs),
    clean: whole(size.ratio.filter((ratio) => ratio < 1).length),
    head: whole(head.initial),
    layer: whole(layer.initial),
    ratio: significant(size.ratio[index]),
    ordinary: setting(ORDINARY),
    mostPairs: whole(most.pairs),
    mostTokens: whole(most.tokens),
    mostRatio: significant(best(most)),
    sharpness: whole(most.sharpness[index]),
    fewestPairs: whole(fewest.pairs),
    fewestRight: percent(accuracy(fewest)),
    mostRight: percent(accuracy(most)),
    colon: setting({ line: EXAMPLES["Anna: cup"].line }),
    usualRight: whole(size.right),
    plainRatio: significant(best(plain.sizes[opened])),
    plainRight: whole(plain.sizes[opened].right),
    plainAsked: whole(plain.sizes[opened].asked),
  });
}
