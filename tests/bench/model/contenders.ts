/** Starts each runtime, and checks that it knows the answer. */
import type { BenchPage } from "../harness.ts";
import { ANSWER, type Job, type Times } from "./job.ts";
import { askNative, NATIVE_FORMS, runNative } from "./native.ts";
import type { InPage } from "./page.ts";
import { condaLlamaCpp, VERSIONS } from "./peers.ts";

export interface Contender {
  name: string;
  /** The settings, where one runtime enters with several. */
  form?: string;
  run(job: Job): Promise<Times>;
}

export const IN_PAGE: Record<InPage, string> = {
  ours: "The engine",
  twin: "The engine, a second time",
  "ours-on-two": "The engine on two threads",
  gpt2: "The engine, with GPT-2",
  wllama: `wllama ${VERSIONS.wllama}`,
  "wllama-on-two": `wllama ${VERSIONS.wllama} on two threads`,
  "newest-wllama": `wllama ${VERSIONS.newestWllama}`,
  onnx: `onnxruntime-web ${VERSIONS.onnxruntime}, products alone`,
};

function checkAnswer(who: string, answer: string): void {
  if (!answer.includes(ANSWER)) throw new Error(`${who} answered ${JSON.stringify(answer)}`);
}

export async function inPage(page: Pick<BenchPage, "call">, key: InPage): Promise<Contender> {
  const answer = await page.call("open", key);
  // GPT-2 does not know it.
  if (key !== "onnx" && key !== "gpt2") checkAnswer(IN_PAGE[key], answer);
  return { name: IN_PAGE[key], run: (job) => page.call("run", key, job) };
}

function nativeForms(build: string, bin: string): Contender[] {
  const { answer, instructions } = askNative(bin);
  const name = `${build} (${instructions})`;
  checkAnswer(name, answer);
  return Object.entries(NATIVE_FORMS).map(([form, flags]) => ({
    name,
    form,
    run: async (job) => runNative(bin, flags, job),
  }));
}

export function native(): Contender[] {
  return nativeForms(`Native llama.cpp ${VERSIONS.llamaCpp} from conda-forge`, condaLlamaCpp());
}

/** MM_LLAMA_CPP names a folder of llama.cpp's programs, such as a build for this processor. */
export function ownNative(): Contender[] {
  const bin = process.env.MM_LLAMA_CPP;
  return bin ? nativeForms("Native llama.cpp in MM_LLAMA_CPP", bin) : [];
}
