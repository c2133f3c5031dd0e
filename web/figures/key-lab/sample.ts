import { rowsOf } from "../../engine/runtime/arrays.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { loadData } from "../../kit/load/data.ts";
import type { Watch } from "../../kit/load/once.ts";
import type { Upload } from "./upload.ts";

/** Made by scripts/gpt2/words.py. */
async function words({ signal, progress }: Watch): Promise<Upload> {
  const load = (name: string, watch: Watch): Promise<File> =>
    loadData(`data/words/${name}`, (blob) => new File([blob], "Sample of words"), watch);
  const [file, labels] = await Promise.all([
    load("keys.npy", { signal, progress }),
    load("labels.txt", { signal }),
  ]);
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

/** The lab knows an upload again by its identity, and then repeats no work. */
let sample: Upload | undefined;

/** What the lab opens on. It is read like anybody's file. */
export async function sampleUpload(engine: Engine, progress: Watch["progress"]): Promise<Upload> {
  return (sample ??= await words({ signal: engine.signal, progress }).catch(() => standIn(engine)));
}
