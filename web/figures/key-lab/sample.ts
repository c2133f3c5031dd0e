import { rowsOf } from "../../engine/runtime/arrays.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { loadAsset } from "../../kit/load/assets.ts";
import type { Upload } from "./upload.ts";

/** Made by scripts/gpt2/words.py. */
async function words(signal: AbortSignal): Promise<Upload> {
  const load = async (name: string): Promise<File> =>
    new File([await loadAsset(`data/words/${name}`, signal)], "Sample of words");
  const [file, labels] = await Promise.all([load("keys.npy"), load("labels.txt")]);
  const about = "GPT-2’s embeddings of some English words, cut down to their strongest directions.";
  return { file, labels, about };
}

/** For a page that has the script without its data, or whose policy forbids fetching. */
async function standIn(engine: Engine): Promise<Upload> {
  const keys = await engine.call("sampleKeys", { count: 800, dim: 64, keySkew: 1, seed: 0 });
  return {
    file: new File([JSON.stringify(rowsOf(keys))], "Random sample"),
    about: "The sample of words did not load, so these are random keys, unevenly spread.",
  };
}

let sample: Upload | undefined;

/** What the lab opens on. It is read like anybody's file. */
export async function sampleUpload(engine: Engine): Promise<Upload> {
  return (sample ??= await words(engine.signal).catch(() => standIn(engine)));
}
