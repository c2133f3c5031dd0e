/** Folders on disk, for Node. */
import { randomUUID } from "node:crypto";
import { mkdir, open, readdir, rename, rm, stat, writeFile } from "node:fs/promises";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { openFileSource } from "../../../formats/source.ts";
import { MANIFEST, type Manifest } from "./manifest.ts";
import { licenceFilesOf } from "./licence.ts";
import { Missing, type Place, type CacheFolder } from "./place.ts";

const TEMPORARY = ".partial";

/** A temporary file of this age was left by a process that was killed. */
const ABANDONED_MS = 600_000;

const REASONS: Partial<Record<string, string>> = {
  EACCES: "permission is denied",
  EDQUOT: "the disk is full",
  ENOSPC: "the disk is full",
  ENOTDIR: "a file is in the way",
  EROFS: "the disk is read-only",
};

const whyFailed = (error: unknown): string => {
  const { code = "", message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? message;
};

/** Where the user's packed models are, each in a folder of its own. */
export function modelsFolder(env = process.env, system: string = process.platform): string {
  const usual: Partial<Record<string, string>> = {
    darwin: join(homedir(), "Library", "Caches"),
    win32: env.LOCALAPPDATA || join(homedir(), "AppData", "Local"),
  };
  const caches = env.XDG_CACHE_HOME || usual[system] || join(homedir(), ".cache");
  return resolve(caches, "matrix-memory", "models");
}

export function diskPlace(folder: string): Place {
  return {
    label: folder,
    async open(name, signal, span) {
      const path = join(folder, name);
      const status = await stat(path).catch(() => undefined);
      if (!status?.isFile()) throw new Missing(`${folder} has no ${name}.`);
      const file = await open(path).catch((cause: unknown) => {
        throw new Error(`Cannot read ${path}: ${whyFailed(cause)}.`, { cause });
      });
      const source = await openFileSource(file);
      let position = span?.start ?? 0;
      return {
        ranged: true,
        local: true,
        size: status.size,
        stamp: String(status.mtimeMs),
        async fill(into, onBytes) {
          signal?.throwIfAborted();
          const { length } = await source.read(position, position + into.length, into);
          position += length;
          onBytes?.(length);
          return length;
        },
        close: () => file.close(),
      };
    },
  };
}

/** Renames the file into place, so that another process sees all of it or none. */
export async function writeWhole(
  folder: string,
  name: string,
  content: Uint8Array | string,
): Promise<void> {
  const temporary = join(folder, randomUUID() + TEMPORARY);
  try {
    await mkdir(folder, { recursive: true });
    await writeFile(temporary, content);
    await rename(temporary, join(folder, name));
  } catch (cause) {
    await rm(temporary, { force: true }).catch(() => undefined);
    throw new Error(`Cannot write to ${folder}: ${whyFailed(cause)}.`, { cause });
  }
}

async function removeAbandoned(folder: string): Promise<void> {
  for (const name of (await readdir(folder)).filter((name) => name.endsWith(TEMPORARY))) {
    const status = await stat(join(folder, name)).catch(() => undefined);
    if (status && Date.now() - status.mtimeMs > ABANDONED_MS)
      await rm(join(folder, name), { force: true });
  }
}

export function diskFolder(folder: string): CacheFolder {
  return {
    ...diskPlace(folder),
    list: () => readdir(folder),
    async write(name, bytes) {
      // A folder can be copied and published, so its licence is there before it is whole.
      if (name === MANIFEST) {
        const manifest = JSON.parse(new TextDecoder().decode(bytes)) as Manifest;
        for (const [file, text] of licenceFilesOf(manifest)) await writeWhole(folder, file, text);
        await removeAbandoned(folder);
      }
      await writeWhole(folder, name, bytes);
    },
    remove: (name) => rm(join(folder, name), { force: true }),
  };
}
