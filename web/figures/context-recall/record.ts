/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { params, EXAMPLES } from "./settings.ts";
import { ranked, runContext, type Run, type Task } from "./run.ts";

/** Published links open this one, as an ordinary head. */
const ORDINARY = { layer: 12, head: 0 };

export type Recorded = (Task & { run: Run })[];

export default async function record(model: LanguageModel): Promise<Recorded> {
  const opening = { layer: params.layer.initial, head: params.head.initial };
  const named = [opening, ORDINARY].map(({ layer, head }) => layer * model.config.heads + head);
  const recorded: Recorded = [];
  for (const task of Object.values(EXAMPLES)) {
    const run = await finished(runContext(model, task));
    for (const size of run.sizes) {
      const kept = [...named, ...ranked(size).filter((head, i) => i === 0 || size.ratio[head] < 1)];
      size.example.bars = size.example.bars.map((bars, head) =>
        kept.includes(head) ? bars : null,
      );
    }
    recorded.push({ ...task, run });
  }
  return recorded;
}
