/** What the tests of getting a model share. Each test has an empty cache and no way to the hub. */
import { createHash } from "node:crypto";
import {
  cpSync,
  existsSync,
  mkdtempSync,
  readdirSync,
  readFileSync,
  rmSync,
  writeFileSync,
} from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll, afterEach, beforeAll, beforeEach, onTestFinished, vi } from "vitest";
import { platform } from "#model-platform";
import { fetchModel } from "../../web/cli/model.ts";
import { withPacker } from "../../web/engine/model/language-model.ts";
import { modelsFolder } from "../../web/engine/model/sources/disk.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { makeManifest } from "../../web/engine/model/sources/hashed-manifest.ts";
import { standInHub, THREE_SHARDS } from "../stand-in-hub.ts";
import { writeTinyCheckpoint } from "./tiny-model.ts";

const scratch = mkdtempSync(join(tmpdir(), "matrix-memory-"));

export const newFolder = () => mkdtempSync(join(scratch, "folder-"));

export function copyOf(folder: string) {
  const copy = newFolder();
  cpSync(folder, copy, { recursive: true });
  return copy;
}

export function tinyFolder(options = {}) {
  const folder = newFolder();
  writeTinyCheckpoint(folder, options);
  return folder;
}

/** A checkpoint of three shards, its packed folder, and the digest of loading either. */
export const sample = { checkpoint: "", packed: "", digest: "" };

/** A hub of the test's own, which HF_ENDPOINT names. */
export async function hubOf(folder: string) {
  const hub = await standInHub(folder);
  onTestFinished(hub.close);
  vi.stubEnv("HF_ENDPOINT", hub.origin);
  return hub;
}

/** Loads an offer, and gives a digest of all that the engine would have been handed. */
export function received({ load }, watch = {}) {
  return withPacker(async (link) => {
    let [tokenizer, hash, buffers] = [undefined, undefined, new Set<ArrayBuffer>()];
    const loaded = await load(
      {
        plan: (...args) => link.plan(...args),
        pack: (...args) => link.pack(...args),
        calibrate: () => link.calibrate(),
        begin(...args) {
          [hash, buffers] = [createHash("sha256"), new Set()];
          return link.begin(...args);
        },
        setTokenizer: (bytes) => link.setTokenizer((tokenizer = bytes.slice())),
        put(tensor, firstRow, bytes) {
          hash.update(`${tensor.name} ${firstRow}`).update(bytes);
          buffers.add(bytes.buffer);
          return link.put(tensor, firstRow, bytes);
        },
      },
      watch,
    );
    return {
      ...loaded,
      digest: hash.update(tokenizer).digest("hex"),
      buffers: [...buffers].map(({ byteLength }) => byteLength),
    };
  });
}

/** The paths of the cache's files whose names match. */
export function cached(pattern = /./) {
  if (!existsSync(modelsFolder())) return [];
  return readdirSync(modelsFolder(), { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile() && pattern.test(entry.name))
    .map(({ parentPath, name }) => join(parentPath, name))
    .sort();
}

export const manifestIn = (folder: string) =>
  JSON.parse(readFileSync(join(folder, "manifest.json"), "utf8"));

/** The sample's packed folder, with a sound manifest that gives other sizes. */
export async function relabelled(config: unknown, shards: { bytes: number }[]) {
  const [folder, old] = [copyOf(sample.packed), manifestIn(sample.packed)];
  const parts = [old.tokenizer, ...shards.map(({ bytes }) => ({ ...old.shards[0], bytes }))];
  writeFileSync(
    join(folder, "manifest.json"),
    JSON.stringify(await makeManifest(old, config, parts)),
  );
  return folder;
}

function isolate() {
  vi.stubEnv("XDG_CACHE_HOME", newFolder());
  // Not an address, so a test that has no hub of its own cannot reach another.
  vi.stubEnv("HF_ENDPOINT", "none");
  for (const name of [
    "http_proxy",
    "https_proxy",
    "no_proxy",
    "HF_HUB_DOWNLOAD_TIMEOUT",
    "HF_HOME",
    "HF_HUB_CACHE",
    "HF_HUB_OFFLINE",
    "HF_TOKEN",
  ]) {
    vi.stubEnv(name, undefined);
    vi.stubEnv(name.toUpperCase(), undefined);
  }
  vi.spyOn(platform, "sleep").mockResolvedValue();
  vi.spyOn(console, "error").mockImplementation(() => {});
}

beforeAll(async () => {
  isolate();
  sample.checkpoint = tinyFolder({ config: THREE_SHARDS });
  sample.packed = (await fetchModel(sample.checkpoint)).folder;
  sample.digest = (await received(await findModel({ source: sample.checkpoint }))).digest;
});
beforeEach(isolate);
afterEach(() => void vi.restoreAllMocks());
afterAll(() => rmSync(scratch, { recursive: true }));
