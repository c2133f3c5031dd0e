/** `matrix-memory model`, and what the other commands do to have the model. */
import { rm } from "node:fs/promises";
import { join } from "node:path";
import type { Command } from "commander";
import { openModel, type Model } from "../api/model.ts";
import { withPacker } from "../engine/model/language-model.ts";
import { DEFAULT_BYTES, DEFAULT_MODEL } from "../engine/model/sources/default-model.ts";
import { diskFolder, modelsFolder } from "../engine/model/sources/disk.ts";
import { keptOf } from "../engine/model/sources/find.ts";
import { partsOf, sizeOf } from "../engine/model/sources/manifest.ts";
import { reasonOf, Unreachable } from "../engine/model/sources/place.ts";
import { DEFAULT_SLOT, findRoute } from "../engine/model/sources/routes.ts";
import { copying } from "../engine/model/sources/supply.ts";
import { transfer } from "../engine/model/sources/transfer.ts";
import { waiting } from "../engine/model/sources/web.ts";
import { visible } from "../formats/wording.ts";
import {
  choose,
  chosenFolder,
  defaultFolder,
  otherModel,
  wholeFiles,
  type Choice,
} from "./model-cache.ts";
import { withLongProgress, withProgress } from "./output.ts";

const megabytes = (bytes: number): string =>
  `${Math.max(1, Math.round(bytes / 1e6)).toLocaleString("en")} MB`;

const tell = (line: string): void => console.error(visible(line));

waiting.tell = tell;

/** Packs a model into the cache, or checks the copy there and mends it. */
export async function fetchModel(source?: string): Promise<Choice & { bytes: number }> {
  const { from, host, slot, note, ...route } = await findRoute({ source, renew: true });
  if (note)
    tell(`${route.model.name} stays as it was packed before, and may be less exact. ${note}`);
  const folder = join(modelsFolder(), slot);
  const job = { ...route, store: diskFolder(folder) };
  const { share } = await keptOf(job);
  const rest = megabytes((1 - share) * job.total) + (share > 0 ? " to go" : "");
  const what = host ? `Downloading ${job.model.name} from ${host}` : `Packing ${job.model.name}`;

  const pack = (show?: (fraction: number) => void): ReturnType<typeof transfer> =>
    withPacker((packer) =>
      transfer(job, packer, { onProgress: ({ loaded, total }) => show?.(loaded / total) }, true),
    );
  const { name, manifest } = await (share === 1
    ? pack()
    : withLongProgress(`${what} (${rest})`, pack));
  if (manifest.id !== DEFAULT_MODEL.id || slot === DEFAULT_SLOT) {
    return { name, folder, bytes: sizeOf(partsOf(manifest)) };
  }
  // It has turned out to be the default model, which everything looks for in one place.
  const home = diskFolder(defaultFolder());
  const supply = copying(job.store, manifest);
  await withPacker((packer) =>
    transfer({ model: DEFAULT_MODEL, supply, total: 1, store: home }, packer, {}, true),
  );
  await rm(folder, { recursive: true, force: true });
  return { name: DEFAULT_MODEL.name, folder: defaultFolder(), bytes: sizeOf(partsOf(manifest)) };
}

const BACK = `"matrix-memory model" goes back to ${DEFAULT_MODEL.name}, which the article is about.`;

const gone = ({ name }: Choice): string =>
  `The packed copy of ${name} is no longer whole. Pack it again with "matrix-memory model --from".`;

/** The `source` that the commands give `openModel`. It says so if that is not the default. */
export function chosenSource(): string | undefined {
  const other = otherModel();
  if (!other) return undefined;
  if (!wholeFiles(other.folder)) throw new Error(`${gone(other)} ${BACK}`);
  tell(`Using ${other.name}. ${BACK}`);
  return other.folder;
}

export const FROM = [
  "--from <source>",
  "use this hub name, folder or URL, for this run alone",
] as const;

export async function openChosenModel(from: string | undefined): Promise<Model> {
  const source = from ?? chosenSource();
  if (source === undefined && !chosenFolder()) await fetchModel();
  return await withProgress((onProgress) => openModel({ source, onProgress }), "Loading the model");
}

/** The files of the model that the commands use, fetched if need be and checked. */
export async function filesToCopy(): Promise<string[]> {
  const source = chosenSource();
  if (source) {
    const route = await findRoute({ source });
    await withPacker((packer) => transfer(route, packer, {}, true));
  }
  const folder = source ?? (await fetchModel()).folder;
  const files = wholeFiles(folder);
  if (!files) throw new Error(`${folder} was emptied before it could be copied.`);
  return files;
}

/** For a running server, which goes on whatever happens here. */
export async function offerModel(mayDownload: boolean): Promise<void> {
  const missing = "The article runs, but the language model is missing from model/.";
  try {
    if (chosenSource() ?? chosenFolder()) return;
    if (!mayDownload)
      return tell(`${missing} "matrix-memory model" downloads it (${megabytes(DEFAULT_BYTES)}).`);
    tell(`${(await fetchModel()).name} is now offered at model/`);
  } catch (error) {
    tell(`${missing} ${reasonOf(error)}`);
  }
}

export function registerModel(program: Command): void {
  program
    .command("model")
    .description("download and pack the language model, into your cache")
    .option("--from <source>", "a hub name, folder or URL to use in place of SmolLM2-135M")
    .action(async ({ from }: { from?: string }) => {
      const model = await fetchModel(from).catch((cause: unknown) => {
        if (!(cause instanceof Unreachable)) throw cause;
        throw new Error(`${cause.message} Run this again to carry on from where it stopped.`, {
          cause,
        });
      });
      await choose(model);
      console.log(
        visible(`${model.name} is packed in ${model.folder} (${megabytes(model.bytes)})`),
      );
      if (otherModel()) tell(`The server, ask and copy --model now use it. ${BACK}`);
    });
}
