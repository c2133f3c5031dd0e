import { params, BLINDED, SIZES, WINDOW } from "../../../figures/context-recall/settings.ts";
import type { Recorded } from "../../../figures/context-recall/record.ts";
import recordings from "../../../figures/context-recall/recordings.json" with { type: "json" };
import { ranked, type Size } from "../../../figures/context-recall/run.ts";
import { percent, significant, whole } from "../../../kit/text/format.ts";
import { claim } from "../../phrases.ts";

const [usual, , plain] = (recordings.runs as unknown as Recorded).map(({ run }) => run);

const best = (size: Size): number => size.ratio[ranked(size)[0]];
const accuracy = ({ right, asked }: Size): number => right / asked;

export default function numbers(): Promise<Record<string, string>> {
  const { pairs, layer, head } = params;
  const opened = SIZES.indexOf(pairs.initial);
  const index = layer.initial * usual.heads + head.initial;
  const [fewest, size, most] = [0, opened, SIZES.length - 1].map((i) => usual.sizes[i]);
  const blinded = size.trials[BLINDED.indexOf(2)];
  const clean = [...most.ratio.keys()].filter((one) => most.ratio[one] < 1);
  claim(
    clean.length === 2 &&
      blinded.heads.every((one) => clean.includes(one.layer * usual.heads + one.head)),
    "the two heads that are blinded stay clean",
  );
  claim(Math.abs(blinded.prose.bits - size.trials[0].prose.bits) < 0.05, "prose is unharmed");
  return Promise.resolve({
    heads: whole(size.ratio.length),
    pairs: whole(size.pairs),
    clean: whole(size.ratio.filter((ratio) => ratio < 1).length),
    head: whole(head.initial),
    layer: whole(layer.initial),
    ratio: significant(size.ratio[index]),
    window: whole(WINDOW),
    blindRight: blinded.right === 0 ? "none" : whole(blinded.right),
    blindProse: whole(blinded.prose.right),
    prose: whole(size.trials[0].prose.right),
    proseAsked: whole(blinded.prose.asked),
    mostPairs: whole(most.pairs),
    mostTokens: whole(most.tokens),
    mostRatio: significant(best(most)),
    sharpness: whole(most.sharpness[index]),
    fewestPairs: whole(fewest.pairs),
    fewestRight: percent(accuracy(fewest)),
    mostRight: percent(accuracy(most)),
    usualRight: whole(size.right),
    plainRatio: significant(best(plain.sizes[opened])),
    plainRight: whole(plain.sizes[opened].right),
    plainAsked: whole(plain.sizes[opened].asked),
  });
}
