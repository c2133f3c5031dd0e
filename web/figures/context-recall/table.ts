import type { Table } from "../../kit/figure/figure.ts";
import { tableOf } from "../../kit/figure/table.ts";
import type { Answer } from "../../kit/model/answer.ts";
import { sizeAt, within, type Run } from "./run.ts";
import { BLINDED, type Settings } from "./settings.ts";

const COLUMNS = "pairs,tokens,asked,right,layer,head,ratio,target_weight,sharpness,source";

export function contextTable(run: Answer<Run>, settings: Settings): Table {
  if (run.source === "none") return tableOf(COLUMNS, {});
  const { layer, head, blind } = within(run, settings);
  const size = sizeAt(run, settings.pairs);
  const chosen = BLINDED.indexOf(blind);
  const heads = run.sizes.flatMap(
    ({ pairs, tokens, asked, right, ratio, weight, sharpness, trials }) =>
      ratio.map((one, i) => ({
        ...{ pairs, tokens, asked, right, layer: Math.floor(i / run.heads), head: i % run.heads },
        ...{ ratio: one, targetWeight: weight[i], sharpness: sharpness[i] },
        rightBlinded: trials[chosen].right,
        proseAsked: trials[chosen].prose.asked,
        proseRightBlinded: trials[chosen].prose.right,
      })),
  );
  if (!size) return tableOf(COLUMNS, { head: heads });
  const { pairs, trials, example } = size;
  const bars = blind > 0 ? [] : (example.bars[layer * run.heads + head] ?? []);
  const compared = blind > 0 ? [trials[0], trials[chosen]] : [];
  return tableOf(
    COLUMNS,
    {
      head: heads,
      weight: bars.map(([position, weight, token]) => ({
        ...{ pairs, layer, head, question: example.question, position, token, weight },
        target: { position: example.target, word: example.word },
        length: example.length,
      })),
      blinded_head: trials[chosen].heads.map((one) => ({ pairs, ...one })),
      trial: compared.map(({ heads, right, prose }) => ({
        pairs,
        blinded: heads.length,
        recallShare: right / size.asked,
        prose: { ...prose, share: prose.right / prose.asked },
      })),
    },
    { source: run.source },
  );
}
