import { EXAMPLES } from "../../../figures/next-word/settings.ts";
import recordings from "../../../figures/next-word/recordings.json" with { type: "json" };
import type { Run } from "../../../figures/next-word/run.ts";
import { percent, whole } from "../../../kit/text/format.ts";
import { setting } from "../../phrases.ts";

const runs: Record<string, Run> = recordings.runs;

/** A candidate that is missing gives NaN, which fails the build. */
function idOf({ next }: Run, start: string): string {
  return String(next.find(({ text }) => text === start)?.id ?? NaN);
}

export default function numbers(): Promise<Record<string, string>> {
  const { vocabulary, width, layers, units, heads } = recordings.config;
  const mongolia = runs[EXAMPLES.Mongolia];
  const [first] = mongolia.next;
  const extended = EXAMPLES.Mongolia + first.text;
  const [second] = runs[extended].next;
  return Promise.resolve({
    capital: String(/\p{L}+/u.exec(mongolia.continuation)),
    first: first.text.trim(),
    firstChance: percent(first.probability),
    second: second.text,
    secondChance: percent(second.probability),
    lagosId: idOf(runs[EXAMPLES.Nigeria], " Lag"),
    abujaId: idOf(runs[EXAMPLES.Nigeria], " Abu"),
    extended: setting({ prompt: extended }),
    nigeria: setting({ prompt: EXAMPLES.Nigeria }),
    name: setting({ prompt: EXAMPLES.Name }),
    code: setting({ prompt: EXAMPLES.Code }),
    vocabulary: whole(vocabulary),
    width: whole(width),
    layers: whole(layers),
    units: whole(units),
    heads: whole(heads),
  });
}
