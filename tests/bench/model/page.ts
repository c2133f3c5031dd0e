import type { Job, Runtime, Times } from "./job.ts";
import { openOurs } from "./ours.ts";
import { openProducts } from "./products.ts";
import { openWllama2, openWllama3 } from "./wllama.ts";

const OPENERS = {
  ours: () => openOurs(1),
  twin: () => openOurs(1),
  "ours-on-two": () => openOurs(2),
  gpt2: () => openOurs(1, "gpt2"),
  wllama: () => openWllama2(1),
  "wllama-on-two": () => openWllama2(2),
  "newest-wllama": openWllama3,
  onnx: openProducts,
};

export type InPage = keyof typeof OPENERS;

const opened = new Map<InPage, Runtime>();

/** Loads a runtime, and gives its answer to the question if it has one. */
export async function open(name: InPage): Promise<string | undefined> {
  opened.set(name, await OPENERS[name]());
  return opened.get(name).answer?.();
}

export function run(name: InPage, job: Job): Promise<Times> {
  return opened.get(name).run(job);
}

export function edit(name: InPage): Promise<void> {
  return opened.get(name).edit();
}

/** With no driver attached, the page reads by itself, and tells the server how it is going. */
async function readAlone(name: InPage, read: number): Promise<void> {
  const pause = (time: number) => new Promise((done) => setTimeout(done, time));
  // A browser that has just started is still growing.
  await pause(3000);
  await fetch("/news?ready");
  await pause(1000);
  try {
    await open(name);
    await run(name, { read, generate: 0 });
    await fetch("/news?done");
  } catch (error) {
    await fetch(`/news?${encodeURIComponent(error)}`);
  }
}

const asked = new URLSearchParams(location.search);
if (asked.has("alone")) void readAlone(asked.get("alone") as InPage, Number(asked.get("read")));
