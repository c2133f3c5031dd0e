/** What scripts/record.ts writes to recordings.json. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import { finished } from "../../engine/runtime/flow.ts";
import { EXAMPLES } from "./settings.ts";
import { entryOf, keyOf, planOf, type Choices } from "./plan.ts";
import { runEdits, type Run } from "./run.ts";
import { writeStack } from "./stack.ts";

const { Mongolia: MONGOLIA, "Steve Jobs": JOBS } = EXAMPLES;
const SUBJECT = { ...MONGOLIA, under: "subject" } as const;
const ALSO = { also: "Mongolia's capital city is called" };
const SPARE = { spare: "The official language of Mongolia is" };
const LEAKY = { ...MONGOLIA, layer: 12, store: "outer-product" } as const;

const NAIROBI = { ...LEAKY, sentence: "{} is a city in", subject: "Nairobi", answer: "Peru" };

/** The states that the article names, those a button away, and those of published links. */
export const STATES = {
  question: MONGOLIA,
  subject: SUBJECT,
  also: { ...SUBJECT, ...ALSO },
  spare: { ...SUBJECT, ...SPARE },
  mended: { ...SUBJECT, ...ALSO, ...SPARE },
  jobs: JOBS,
  jobsSubject: { ...JOBS, under: "subject" },
  outer: { ...MONGOLIA, layer: 5, store: "outer-product" },
  leaky: LEAKY,
  fitted: { ...LEAKY, store: "least-squares" },
  keeping: { ...LEAKY, store: "least-squares", keeping: true },
  careless: NAIROBI,
  careful: { ...NAIROBI, store: "least-squares" },
  late: { ...MONGOLIA, layer: 29, under: "subject" },
  long: { ...MONGOLIA, answer: "San Francisco" },
  longSubject: { ...MONGOLIA, answer: "San Francisco", under: "subject" },
  stackedInVersion1: {
    ...MONGOLIA,
    subject: "Kenya",
    answer: "Tokyo",
    layer: 5,
    ask: "The capital of Mongolia is the city of",
    earlier: '1:[["The capital of {} is the city of","Mongolia","Paris",5,"least-squares",[]]]',
  },
  stacked: {
    ...MONGOLIA,
    subject: "Kenya",
    answer: "Tokyo",
    earlier: writeStack([entryOf(MONGOLIA)].filter((entry) => entry !== null)),
  },
} as const satisfies Record<string, Choices>;

/** A map takes as long as an edit, so only these have one. */
const MAPPED: Choices[] = [STATES.question, STATES.subject, STATES.careless, STATES.careful];

export interface Recorded {
  /** By `keyOf` their plan. */
  edits: Record<string, Run>;
}

export default async function record(model: LanguageModel): Promise<Recorded> {
  const edits: Recorded["edits"] = {};
  for (const settings of Object.values(STATES)) {
    const plan = planOf(settings);
    edits[keyOf(plan)] = await finished(runEdits(model, plan, MAPPED.includes(settings)));
  }
  return { edits };
}
