/** The rows of tokens a second. */
import { interleave, type Row } from "../harness.ts";
import { IN_PAGE, type Contender } from "./contenders.ts";
import type { Job } from "./job.ts";

const GENERATED = 64;
const LONG: Job = { read: 2048, generate: GENERATED };

/** Each runtime's fastest form, and how many times as fast the engine is. */
function* compare(work: string, tokens: number, times: [Contender, number][]): Generator<Row> {
  const ours = times.find(([{ name }]) => name === IN_PAGE.ours)?.[1];
  for (const name of new Set(times.map(([contender]) => contender.name))) {
    const forms = times.filter(([contender]) => contender.name === name);
    const [{ form }, time] = forms.reduce((best, one) => (one[1] < best[1] ? one : best));
    const rate = `${((1000 * tokens) / time).toFixed(1)} tokens a second${form ? ` (${form})` : ""}`;
    const lead =
      ours && name !== IN_PAGE.ours && `the engine is ${(time / ours).toFixed(2)}× as fast`;
    yield { work: `${work}: ${name}`, result: lead ? `${rate}; ${lead}` : rate };
  }
}

async function medians(
  all: Contender[],
  job: Job,
  half: keyof Job,
): Promise<[Contender, number][]> {
  const entries = all.map((one, i) => [i, async () => (await one.run(job))[half]]);
  const times = await interleave<string>(Object.fromEntries(entries), 3);
  return all.map((one, i) => [one, times[i]]);
}

const generates = ({ name }: Contender) => name !== IN_PAGE.onnx;

export async function* readRows(all: Contender[]): AsyncGenerator<Row> {
  const job = { read: 256, generate: 0 };
  yield* compare(`Reading ${job.read} tokens`, job.read, await medians(all, job, "read"));
}

export async function* generateRows(all: Contender[]): AsyncGenerator<Row> {
  const job = { read: 8, generate: GENERATED };
  const times = await medians(all.filter(generates), job, "generate");
  yield* compare(`Generating ${GENERATED} tokens after ${job.read}`, GENERATED, times);
}

/** A long turn takes a peer up to two minutes, so those that win neither half sit it out. */
const goesLong = ({ name, form = "" }: Contender) =>
  name !== IN_PAGE["newest-wllama"] && name !== IN_PAGE.gpt2 && !form.includes("f32");

/** One turn each, after a short warm-up. */
export async function* longRows(all: Contender[]): AsyncGenerator<Row> {
  const times: Record<keyof Job, [Contender, number][]> = { read: [], generate: [] };
  for (const one of all.filter(goesLong)) {
    await one.run({ read: 64, generate: 4 });
    const { read, generate } = await one.run(LONG);
    times.read.push([one, read]);
    if (generates(one)) times.generate.push([one, generate]);
  }
  yield* compare("Reading 2,048 tokens", LONG.read, times.read);
  yield* compare(`Generating ${GENERATED} tokens after 2,048`, GENERATED, times.generate);
}
