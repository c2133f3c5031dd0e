/** wllama on the processor. Versions 2 and 3 have different interfaces. */
import { expectTokens, freshPrompts, QUESTION, timed, type Runtime } from "./job.ts";

// A half-precision cache is converted in software, and is slower.
const SETTINGS = { n_threads: 1, n_ctx: 2304, cache_type_k: "f32", cache_type_v: "f32" };

async function load(folder: string, paths: Record<string, string>, settings: object): Promise<any> {
  const base = `${location.origin}/peers/node_modules/${folder}/esm`;
  const { Wllama } = await import(/* @vite-ignore */ `${base}/index.js`);
  const files = Object.entries(paths).map(([name, path]) => [name, `${base}/${path}`]);
  const wllama = new Wllama(Object.fromEntries(files), { suppressNativeLog: true });
  // Otherwise version 3 may turn to a build on a CDN.
  wllama.setCompat?.(null);
  await wllama.loadModel([await (await fetch("/peers/q8_0.gguf")).blob()], settings);
  return wllama;
}

export async function openWllama2(threads: number): Promise<Runtime> {
  const builds = ["single", "multi"].map((kind) => `${kind}-thread/wllama.wasm`).slice(0, threads);
  const paths = Object.fromEntries(builds.map((path) => [path, path]));
  const wllama = await load("wllama-best", paths, { ...SETTINGS, n_threads: threads });
  if (wllama.isMultithread() !== threads > 1) throw new Error("wllama has the wrong build");
  const sampling = { temp: 0, top_k: 1 };
  const fresh = freshPrompts();
  async function step(tokens: number[]): Promise<number> {
    await wllama.decode(tokens, {});
    return (await wllama.samplingSample()).token;
  }
  return {
    answer: () => wllama.createCompletion(QUESTION, { nPredict: 8, sampling }),
    async run({ read, generate }) {
      const tokens = await wllama.tokenize(fresh(read));
      expectTokens("read", tokens.length, read);
      await wllama.kvClear();
      await wllama.samplingInit(sampling);
      let last: number;
      return {
        read: await timed(async () => (last = await step(tokens))),
        generate: await timed(async () => {
          for (let i = 0; i < generate; i++) last = await step([last]);
        }),
      };
    },
  };
}

export async function openWllama3(): Promise<Runtime> {
  const settings = { ...SETTINGS, n_gpu_layers: 0, n_parallel: 1, flash_attn: true };
  const wllama = await load("wllama-newest", { default: "wasm/wllama.wasm" }, settings);
  const greedy = { temperature: 0, top_k: 1, ignore_eos: true };
  const complete = (prompt: string, tokens: number) =>
    wllama.createCompletion({ prompt, max_tokens: tokens, ...greedy });
  const fresh = freshPrompts();
  return {
    answer: async () => (await complete(QUESTION, 8)).choices[0].text,
    async run({ read, generate }) {
      // The first new token comes of reading the prompt.
      const { timings } = await complete(fresh(read), generate + 1);
      expectTokens("read", timings.prompt_n, read);
      expectTokens("generated", timings.predicted_n, generate + 1);
      return { read: timings.prompt_ms, generate: timings.predicted_ms };
    },
  };
}
