// Reading checkpoints and packed folders from disk.
import { existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { fetchModel } from "../../web/cli/model.ts";
import { startModel, withPacker } from "../../web/engine/model/language-model.ts";
import { DEFAULT_ABOUT, DEFAULT_MODEL } from "../../web/engine/model/sources/default-model.ts";
import { modelsFolder } from "../../web/engine/model/sources/disk.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { layOut } from "../../web/engine/model/sources/layout.ts";
import { makeManifest } from "../../web/engine/model/sources/hashed-manifest.ts";
import { partsOf } from "../../web/engine/model/sources/manifest.ts";
import {
  cached,
  copyOf,
  manifestIn,
  received,
  relabelled,
  sample,
  tinyFolder,
} from "./model-sources.ts";
import { TINY_CONFIG, tinyLoader } from "./tiny-model.ts";

const load = async (source: string) => received(await findModel({ source }));

async function predict(loader) {
  const model = await startModel(loader);
  return model.predict("the cat").finally(() => model.close());
}

function edit(folder: string, name: string, change: (text: string) => string) {
  const file = join(folder, name);
  writeFileSync(file, change(readFileSync(file, "latin1")), "latin1");
}

/** Deals a checkpoint's tensors into two files in turn, each in reverse order. */
function split(folder: string) {
  const whole = readFileSync(join(folder, "model.safetensors"));
  const start = 8 + Number(whole.readBigUInt64LE());
  const tensors = Object.entries<any>(JSON.parse(String(whole.subarray(8, start)))).reverse();
  const map = {};
  for (const half of [0, 1]) {
    const [file, header, data] = [`model-0000${half + 1}-of-00002.safetensors`, {}, []];
    let offset = 0;
    for (const [name, entry] of tensors.filter((_, at) => at % 2 === half)) {
      const bytes = whole.subarray(start).subarray(...entry.data_offsets);
      header[name] = { ...entry, data_offsets: [offset, (offset += bytes.length)] };
      data.push(bytes);
      map[name] = file;
    }
    const [length, text] = [Buffer.alloc(8), Buffer.from(JSON.stringify(header))];
    length.writeBigUInt64LE(BigInt(text.length));
    writeFileSync(join(folder, file), Buffer.concat([length, text, ...data]));
  }
  writeFileSync(join(folder, "model.safetensors.index.json"), JSON.stringify({ weight_map: map }));
  rmSync(join(folder, "model.safetensors"));
  return folder;
}

describe("a checkpoint", () => {
  test("predicts as its tensors do when handed straight to the engine, packed or not", async () => {
    const options = { config: { vocab_size: 50_000, tie_word_embeddings: false } };
    const [folder, expected] = [tinyFolder(options), await predict(tinyLoader(options))];
    expect(await predict((await findModel({ source: folder })).load)).toEqual(expected);
    expect(cached()).toEqual([]);
    const packed = (await fetchModel(folder)).folder;
    expect(manifestIn(packed).shards).toHaveLength(2);
    expect(await predict((await findModel({ source: packed })).load)).toEqual(expected);
  });

  test("packs to the same bytes from any precision, split or line ends", async () => {
    const windows = tinyFolder();
    for (const name of ["config.json", "tokenizer.json"]) {
      edit(windows, name, (text) => `\xef\xbb\xbf${text.replace("{", "{\r\n  ")}\r\n`);
    }
    writeFileSync(join(windows, "manifest.json"), `{ "name": "Someone else's" }`);
    const others = ["float32", "float16"].map((precision) => tinyFolder({ precision }));
    const { digest } = await load(tinyFolder());
    for (const folder of [...others, split(tinyFolder()), windows]) {
      expect((await load(folder)).digest).toBe(digest);
    }
    expect((await load(tinyFolder({ seed: 2 }))).digest).not.toBe(digest);
  });

  test("that lacks a tensor is refused by its name, before anything is kept", async () => {
    const omit = "model.layers.2.mlp.up_proj.weight";
    await expect(fetchModel(tinyFolder({ omit }))).rejects.toThrow(`has no tensor "${omit}"`);
    expect(cached()).toEqual([]);
  });

  const WEIGHTS = "model.safetensors";
  const swap = (name, from, to) => (folder) => edit(folder, name, (text) => text.replace(from, to));
  test.each([
    ["has no config.json", (folder) => rmSync(join(folder, "config.json"))],
    ["has no tokenizer.json", (folder) => rmSync(join(folder, "tokenizer.json"))],
    ["has no model.safetensors", (folder) => rmSync(join(folder, WEIGHTS))],
    ["is truncated", (folder) => truncateSync(join(folder, WEIGHTS), 50_000)],
    ["Git LFS pointer", swap(WEIGHTS, /[^]*/, "version https://git-lfs.github.com/spec/v1\n")],
    ["holds int16", swap(WEIGHTS, `"BF16"`, ` "I16"`)],
    ["[100, 48], but config.json calls for [99, 48]", swap("config.json", ":100,", ":99,")],
    ["it is not JSON", swap("config.json", "}", "")],
    ["it has no model", swap("tokenizer.json", /[^]*/, "{}")],
    [
      "is not a file beside it",
      (folder) => swap(`${WEIGHTS}.index.json`, "model-0", "../model-0")(split(folder)),
    ],
  ])("is refused with %j", async (cause, spoil) => {
    const folder = tinyFolder();
    spoil(folder);
    await expect(load(folder)).rejects.toThrow(cause);
  });

  test("passes on the licence that its card names, and says what was changed", async () => {
    const folder = tinyFolder();
    const notice = async () =>
      readFileSync(join((await fetchModel(folder)).folder, "NOTICE.txt"), "utf8");
    expect(await notice()).toMatch(/licence is not known[^]*changed the weights/);
    writeFileSync(join(folder, "README.md"), "---\r\nlicense: apache-2.0\r\n---\r\n");
    expect(await notice()).toContain("Apache License");
    expect(await notice()).not.toContain(folder);
    expect(readFileSync(cached(/LICENSE/)[0], "utf8")).toContain("TERMS AND CONDITIONS");
  });
});

describe("a packed folder", () => {
  test.each([
    ["packed in version 2", `"version": 1`, `"version": 2`],
    ["its id is not the hash", `"rope_theta": 10000`, `"rope_theta": 10001`],
    ["it gives no name", `"name"`, `"nom"`],
    ["list of files is not valid", /"bytes": 3\d+/, `"bytes": 9e9`],
    ["it is not JSON", /.{9}\s*$/s, ""],
  ])("is refused with %j", async (cause, from, to) => {
    const folder = copyOf(sample.packed);
    edit(folder, "manifest.json", (text) => text.replace(from, to));
    await expect(load(folder)).rejects.toThrow(cause);
  });

  test("survives a tool that reorders its manifest", async () => {
    const folder = copyOf(sample.packed);
    const reversed = (_key, value) =>
      value?.constructor === Object ? Object.fromEntries(Object.entries(value).reverse()) : value;
    edit(folder, "manifest.json", (text) => JSON.stringify(JSON.parse(text, reversed)));
    expect((await load(folder)).digest).toBe(sample.digest);
  });

  test("whose shards do not fit its configuration is refused", async () => {
    await expect(load(await relabelled(TINY_CONFIG, [{ bytes: 9 }]))).rejects.toThrow(
      "not of the sizes",
    );
  });
});

describe("the pins", () => {
  test("describe the default model, in shards of the sizes that the engine calls for", async () => {
    const { config, shards } = DEFAULT_MODEL;
    expect(DEFAULT_MODEL).toEqual(
      await makeManifest(DEFAULT_ABOUT, config, partsOf(DEFAULT_MODEL)),
    );
    const layout = layOut(await withPacker((packer) => packer.plan(config)));
    expect(layout.map(({ bytes }) => bytes)).toEqual(shards.map(({ bytes }) => bytes));
  });

  // If this fails, folders that people have published would be misread: raise VERSION, and run
  // scripts/model/pin.ts.
  test("hold, because packing has not changed since version 1", () => {
    const { version, shards } = manifestIn(sample.packed);
    expect([version, shards.at(-1).sha256]).toMatchInlineSnapshot(`
      [
        1,
        "e79b0c7d521eac2063f0ee895ba08093efd54390a91ba07c22e9463b61c50dea",
      ]
    `);
  });
});

test.each([
  ["", "source must be a hub name"],
  [7, "source must be a hub name"],
  ["./no/such/folder", "is not a folder, a URL or a hub name"],
  ["package.json", "is a file"],
  ["owner/model", "HF_ENDPOINT must be an address"],
])("the source %j is refused", async (source, cause) => {
  await expect(findModel({ source })).rejects.toThrow(cause);
  expect(existsSync(modelsFolder())).toBe(false);
});

test.each([
  ["linux", {}, join(homedir(), ".cache")],
  ["darwin", {}, join(homedir(), "Library", "Caches")],
  ["darwin", { XDG_CACHE_HOME: "/xdg" }, "/xdg"],
  ["win32", { LOCALAPPDATA: "/local" }, "/local"],
])("on %s with %j the cache is in the usual place", (system, env, caches) => {
  expect(modelsFolder(env, system)).toBe(join(caches, "matrix-memory", "models"));
});
