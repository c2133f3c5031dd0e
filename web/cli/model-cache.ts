/** The packed models in the user's cache, and which of them the commands use. */
import { readdirSync, readFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { basename, join } from "node:path";
import { modelsFolder, writeWhole } from "../engine/model/sources/disk.ts";
import {
  filesOf,
  isKnownVersion,
  MANIFEST,
  type Manifest,
} from "../engine/model/sources/manifest.ts";
import { licenceFilesOf } from "../engine/model/sources/licence.ts";
import { DEFAULT_SLOT } from "../engine/model/sources/routes.ts";

/** Names the model that `matrix-memory model --from` last packed. Absent for the default. */
const CHOICE = "chosen.json";
const VERSION = 1;

const readJson = (file: string): unknown => JSON.parse(readFileSync(file, "utf8"));

export const defaultFolder = (): string => join(modelsFolder(), DEFAULT_SLOT);

/** The paths of a packed folder's files, the manifest last, if they are all there. */
export function wholeFiles(folder: string): string[] | undefined {
  try {
    const manifest = readJson(join(folder, MANIFEST)) as Manifest;
    const [stored, parts] = [readdirSync(folder), filesOf(manifest)];
    if (!isKnownVersion(manifest.version) || !parts.every((name) => stored.includes(name)))
      return undefined;
    const licences = licenceFilesOf(manifest).map(([name]) => name);
    return [...parts, ...licences, MANIFEST].map((name) => join(folder, name));
  } catch {
    return undefined;
  }
}

export interface Choice {
  name: string;
  folder: string;
}

/** The model that the user has put in the default's place, if any. It may have been deleted since. */
export function otherModel(): Choice | undefined {
  try {
    const { version, name, slot } = readJson(join(modelsFolder(), CHOICE)) as Record<
      string,
      string
    >;
    return Number(version) === VERSION ? { name, folder: join(modelsFolder(), slot) } : undefined;
  } catch {
    return undefined;
  }
}

export async function choose({ name, folder }: Choice): Promise<void> {
  if (folder === defaultFolder()) return await rm(join(modelsFolder(), CHOICE), { force: true });
  await writeWhole(
    modelsFolder(),
    CHOICE,
    JSON.stringify({ version: VERSION, name, slot: basename(folder) }),
  );
}

/** The folder of the model that the commands use, once it is whole. */
export function chosenFolder(): string | undefined {
  const folder = otherModel()?.folder ?? defaultFolder();
  return wholeFiles(folder) && folder;
}
