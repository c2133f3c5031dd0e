// Reading checkpoints and packed folders from disk.
import { cpSync, existsSync, readFileSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { describe, expect, test } from "vitest";
import { openModel } from "../../web/api/model.ts";
import { fetchModel } from "../../web/cli/model.ts";
import { startModel, withPacker } from "../../web/engine/model/language-model.ts";
import { DEFAULT_ABOUT, DEFAULT_MODEL } from "../../web/engine/model/sources/default-model.ts";
import { modelsFolder } from "../../web/engine/model/sources/disk.ts";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { fineOf, layOut } from "../../web/engine/model/sources/layout.ts";
import { makeManifest } from "../../web/engine/model/sources/hashed-manifest.ts";
import { partsOf } from "../../web/engine/model/sources/manifest.ts";
import { findRoute } from "../../web/engine/model/sources/routes.ts";
import {
  cached,
  copyOf,
  hubOf,
  newFolder,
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

function changeWeights(folder: string, change: (tensor: (name: string) => Buffer) => unknown) {
  const whole = readFileSync(join(folder, "model.safetensors"));
  const start = 8 + Number(whole.readBigUInt64LE());
  const header = JSON.parse(String(whole.subarray(8, start)));
  change((name) => whole.subarray(start).subarray(...header[name].data_offsets));
  writeFileSync(join(folder, "model.safetensors"), whole);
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

  test("has the head that it stores, whatever its configuration says", async () => {
    const untied = { config: { tie_word_embeddings: false } };
    const folder = tinyFolder(untied);
    swap("config.json", ":false", ":true")(folder);
    const packed = (await fetchModel(folder)).folder;
    expect(await predict((await findModel({ source: packed })).load)).toEqual(
      await predict((await findModel({ source: tinyFolder(untied) })).load),
    );

    // A mere copy of the embedding takes no room.
    changeWeights(folder, (tensor) =>
      tensor("lm_head.weight").set(tensor("model.embed_tokens.weight")),
    );
    expect(manifestIn((await fetchModel(folder)).folder).config.tie_word_embeddings).toBe(true);
  });

  test("may keep a tied embedding as its head alone, or have no head at all", async () => {
    const { digest } = await load(tinyFolder());
    const [headOnly, headless] = [tinyFolder(), tinyFolder()];
    const name = `"model.embed_tokens.weight"`;
    swap(WEIGHTS, name, `"lm_head.weight"`.padEnd(name.length))(headOnly);
    swap(WEIGHTS, /"model\./g, `      "`)(headless);
    swap("config.json", "ForCausalLM", "Model")(headless);
    for (const folder of [headOnly, headless]) expect((await load(folder)).digest).toBe(digest);
  });

  test("stops at the tokens in generation_config.json", async () => {
    const folder = tinyFolder();
    const says = async (source) => {
      const model = await openModel({ source });
      return Promise.all([model.complete("a"), model.next("a")]).finally(() => model.close());
    };
    const [text, [{ id }]] = await says(folder);
    expect(text).not.toBe("");
    writeFileSync(
      join(folder, "generation_config.json"),
      JSON.stringify({ eos_token_id: [7, id] }),
    );
    expect((await says((await fetchModel(folder)).folder))[0]).toBe("");
  });

  test.each([
    ["holds a weight above 65,504", "model.layers.1.mlp.down_proj.weight", (b) => (b[11] |= 0x40)],
    ["every token is equally likely", "model.norm.weight", (bytes) => bytes.fill(0)],
    ["sure of the same token", "model.norm.weight", (bytes) => bytes.fill(0x45)],
  ])("with no hash to check is still refused if it %j", async (cause, name, spoil) => {
    const folder = tinyFolder({ config: { tie_word_embeddings: false } });
    changeWeights(folder, (tensor) => {
      spoil(tensor(name));
      // Every text then starts from the same stream.
      if (cause.startsWith("sure")) tensor("model.embed_tokens.weight").fill(0x3f);
    });
    await expect(fetchModel(folder)).rejects.toThrow(cause);
    expect(cached(/^(weights|manifest)/)).toEqual([]);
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
    ["packed in version 3", `"version": 2`, `"version": 3`],
    ["its fine or handover is not valid", `"handover"`, `"hand"`],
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

describe("a folder packed in version 1", () => {
  const released = fileURLToPath(new URL("../fixtures/packed-1", import.meta.url));
  const says = async (source) => {
    const model = await openModel({ source });
    return model.next("a cow", { top: 1 }).finally(() => model.close());
  };

  test("gives what it gave, from a site and then from the cache", async () => {
    const site = await hubOf(released);
    const expected = [{ id: 87, probability: 0.04817321658541749 }];
    expect(await says(site.origin)).toMatchObject(expected);
    site.close();
    expect(await says(site.origin)).toMatchObject(expected);
  });

  test("serves for its hub name, until the command can pack it anew", async () => {
    const hub = await hubOf(tinyFolder());
    // The slot that version 1 gave this name.
    const folder = join(modelsFolder(), "some--model-58cce406");
    cpSync(released, folder, { recursive: true });
    edit(folder, "manifest.json", (text) => text.replace(`"revision": ""`, `"revision": "main"`));
    expect(await says("some/model")).toEqual(await says(released));
    hub.fault = (_asked, response) => response.destroy();
    expect(manifestIn((await fetchModel("some/model")).folder).version).toBe(1);
    expect(console.error).toHaveBeenCalledWith(
      expect.stringMatching(/stays as it was.*Cannot reach/),
    );
    hub.fault = undefined;
    await fetchModel("some/model");
    expect(manifestIn(folder).version).toBe(2);
  });

  test("has the default's fine matrices if its shards are of those sizes", async () => {
    const { fine, handover: _, ...old } = DEFAULT_MODEL;
    const found = await withPacker((link) => fineOf({ ...old, version: 1 }, link));
    expect(found.tensors.toSorted()).toEqual(fine.tensors.toSorted());
  });

  test("is the default if it was", async () => {
    const folder = newFolder();
    const old = { ...DEFAULT_MODEL, version: 1, fine: undefined, handover: undefined };
    writeFileSync(join(folder, "manifest.json"), JSON.stringify(old));
    expect(await findRoute({ source: folder })).toMatchObject({
      model: DEFAULT_MODEL,
      slot: "HuggingFaceTB--SmolLM2-135M-d02baada",
    });
  });
});

describe("the pins", () => {
  test("describe the default model, in shards of the sizes that the engine calls for", async () => {
    const { config, shards, fine, handover } = DEFAULT_MODEL;
    expect(DEFAULT_MODEL).toEqual(
      await makeManifest({ ...DEFAULT_ABOUT, fine, handover }, config, partsOf(DEFAULT_MODEL)),
    );
    const layout = layOut(await withPacker((packer) => packer.plan(config, fine)));
    expect(layout.map(({ bytes }) => bytes)).toEqual(shards.map(({ bytes }) => bytes));
  });

  // If this fails, folders that people have published would be misread: raise VERSION, and run
  // scripts/model/pin.ts.
  test("hold, because packing has not changed since version 1", () => {
    const { fine, shards } = manifestIn(sample.packed);
    expect([fine, shards.at(-1).sha256]).toEqual([
      { tensors: [], columns: [] },
      "e79b0c7d521eac2063f0ee895ba08093efd54390a91ba07c22e9463b61c50dea",
    ]);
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
