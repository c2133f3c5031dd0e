import { MESSI, type Recorded, type Traces } from "../../../figures/fact-trace/record.ts";
import gpt2 from "../../../figures/fact-trace/recordings-gpt2.json" with { type: "json" };
import recordings from "../../../figures/fact-trace/recordings.json" with { type: "json" };
import {
  handoverOf,
  keyOf,
  shareRestored,
  spoilingOf,
  subjectOf,
  type View,
} from "../../../figures/fact-trace/run.ts";
import { EXAMPLES } from "../../../figures/fact-trace/settings.ts";
import heads from "../../../figures/head-recall/recordings.json" with { type: "json" };
import { recalled } from "../../../figures/head-recall/run.ts";
import { EXAMPLES as RECALLS } from "../../../figures/head-recall/settings.ts";
import { chance, percent, whole } from "../../../kit/text/format.ts";
import { claim, setting } from "../../phrases.ts";

type Fact = Parameters<typeof spoilingOf>[0];

const { traces, survey }: Recorded = recordings.runs;

/** The runs of five MLPs about lower layers than this include the first. */
const PAST_FIRST = 3;

/** The share that each layer restores, at the subject's last token and at the prompt's. */
function sharesOf(
  fact: Fact,
  view: View,
  among: Traces = traces,
): Record<"subject" | "last", number[]> {
  const run = among[keyOf(spoilingOf(fact))];
  const at = (token: number): number[] =>
    run.restored[view].map((row) => shareRestored(run, row[token]));
  return { subject: at(subjectOf(run)[1]), last: at(run.tokens.length - 1) };
}

const early = (fact: Fact, among?: Traces): number =>
  Math.max(...sharesOf(fact, "mlp", among).subject.slice(PAST_FIRST));

export default function numbers(): Promise<Record<string, string>> {
  const { Kenya, Darwin } = EXAMPLES;
  const noisy: Fact = { ...Darwin, spoil: "noise" };
  const kenya = traces[keyOf(spoilingOf(Kenya))];
  const handover = handoverOf({ ...kenya, restored: kenya.restored.stream }, kenya.layers) ?? NaN;
  const runs: Record<string, { weights: number[][][] }> = heads.runs;
  const { sentence, layer, head } = RECALLS.Kenya;
  const weights = runs[sentence].weights[layer];
  const [subject] = recalled(weights[head]);
  claim(
    layer === handover && survey.every((fact) => fact.handover === handover),
    "every fact is handed over in one layer",
  );
  claim(
    sharesOf(Kenya, "attention").last.filter((share) => share > 0.05).length === 1,
    "attention lights one cell",
  );
  claim(
    Math.max(early(Kenya), ...sharesOf(Kenya, "mlp").last) < 0.05,
    "only Kenya's first MLP matters",
  );
  claim(early(noisy, gpt2.runs.traces) < 0.05, "GPT-2's early MLPs restore nothing");
  claim(
    weights.filter((own) => own[subject] > 0.8).length === 3,
    "three heads look at the subject",
  );
  claim(weights[2][0] > 0.95, "head 2 rests");
  claim(
    recalled(runs[RECALLS["Subject first"].sentence].weights[layer][head])[0] === 1,
    "the head looks just after a subject that comes first",
  );
  return Promise.resolve({
    handover: whole(handover),
    lastCarried: whole(handover - 1),
    surveyed: whole(survey.length),
    darwin: setting(Darwin),
    messi: setting(MESSI),
    darwinLate: percent(Math.max(...sharesOf(Darwin, "mlp").last)),
    messiEarly: percent(early(MESSI)),
    darwinSwap: percent(early(Darwin)),
    darwinNoise: percent(early(noisy)),
    heads: whole(weights.length),
    head: whole(head),
    headWeight: chance(weights[head][subject]),
    subjectFirst: setting(RECALLS["Subject first"]),
  });
}
