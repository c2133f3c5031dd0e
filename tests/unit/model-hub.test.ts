// Fetching from the hub as huggingface_hub does, against stand-ins for it and for its CDN.
import {
  copyFileSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  symlinkSync,
  writeFileSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { describe, expect, onTestFinished, test, vi } from "vitest";
import { platform } from "#model-platform";
import { findModel } from "../../web/engine/model/sources/find.ts";
import { withoutPage } from "../../web/engine/model/sources/hub.ts";
import {
  COMMIT,
  failingAt,
  flippingAt,
  hashOf,
  refuse,
  standInHub,
  webPage,
} from "../stand-in-hub.ts";
import { cached, copyOf, hubOf, manifestIn, newFolder, received, sample } from "./model-sources.ts";

const load = async (source = "some/model") => received(await findModel({ source }));
const waits = () => vi.mocked(platform.sleep).mock.calls.map(([seconds]) => seconds);
const isWeights = ({ name }) => name === "model.safetensors";

async function hubWithCdn(folder = sample.checkpoint) {
  const [hub, cdn] = [await hubOf(folder), await standInHub(folder)];
  onTestFinished(cdn.close);
  hub.cdn = cdn.origin;
  return { hub, cdn };
}

describe("a download", () => {
  test("asks the hub four things, however often it is cut off", async () => {
    const { hub, cdn } = await hubWithCdn();
    cdn.fault = (asked, ...rest) => failingAt(asked.start + 3e6)(asked, ...rest);
    expect((await load()).digest).toBe(sample.digest);
    expect([hub.records.length, ...hub.asked.map(({ name }) => name)]).toEqual([
      1,
      "config.json",
      "model.safetensors",
      "tokenizer.json",
    ]);
  });

  test("goes back to the hub when a signed address has expired", async () => {
    const { hub, cdn } = await hubWithCdn();
    cdn.fault = (_asked, response) => cdn.asked.length === 2 && refuse(response, 403);
    expect((await load()).digest).toBe(sample.digest);
    expect(hub.asked.filter(isWeights)).toHaveLength(2);
  });

  test("backs off, and then gives up", async () => {
    const hub = await hubOf(sample.checkpoint);
    hub.fault = (_asked, response) => refuse(response, 502);
    await expect(load()).rejects.toThrow("answered 502 when asked for config.json");
    expect(waits()).toEqual([0.25, 0.5, 1, 2, 4]);
  });

  test.each([
    [() => ({ "retry-after": "40" }), 40],
    [() => ({ "retry-after": new Date(Date.now() + 100_000).toUTCString() }), 100],
    [() => ({ ratelimit: `"resolvers";r=0;t=55` }), 55],
  ])("waits as long as it is told to, %#", async (headers, seconds) => {
    const hub = await hubOf(sample.checkpoint);
    hub.fault = (_asked, response) => hub.asked.length === 1 && refuse(response, 429, headers());
    await load();
    expect(waits()).toEqual([expect.closeTo(seconds, -1)]);
  });

  test("says so if that is too long", async () => {
    const hub = await hubOf(sample.checkpoint);
    hub.fault = (_asked, response) => refuse(response, 429, { "retry-after": "3600" });
    await expect(load()).rejects.toThrow(/too many requests.*a wait of 60 minutes/);
    expect(waits()).toEqual([]);
  });

  test("can be aborted while it waits", async () => {
    const hub = await hubOf(sample.checkpoint);
    vi.mocked(platform.sleep).mockRestore();
    const [stop, { sleep }] = [new AbortController(), platform];
    vi.spyOn(platform, "sleep").mockImplementation((...args) => {
      queueMicrotask(() => stop.abort("Enough"));
      return sleep(...args);
    });
    hub.fault = (_asked, response) => refuse(response, 429, { "retry-after": "300" });
    await expect(findModel({ source: "some/model", signal: stop.signal })).rejects.toBe("Enough");
  });

  test("is not stopped by an optional file", async () => {
    const folder = copyOf(sample.checkpoint);
    const names = ["README.md", "generation_config.json"];
    for (const name of names) writeFileSync(join(folder, name), "{}");
    const hub = await hubOf(folder);
    hub.fault = ({ name }, response) => names.includes(name) && refuse(response, 500);
    expect((await load()).digest).toBe(sample.digest);
  });

  test("asks again for stop tokens that it could not get, and for nothing large", async () => {
    const folder = copyOf(sample.checkpoint);
    writeFileSync(join(folder, "generation_config.json"), `{ "eos_token_id": [7] }`);
    const hub = await hubOf(folder);
    hub.fault = ({ name }, response) => name.startsWith("generation") && refuse(response, 503);
    await load();
    Object.assign(hub, { fault: undefined, asked: [] });
    await load();
    expect(manifestIn(dirname(cached(/^manifest/)[0])).config.eos_token_id).toEqual([7]);
    expect(hub.asked.filter(isWeights)).toHaveLength(1);
    hub.asked = [];
    await load();
    expect(hub.asked).toEqual([]);
  });

  test.each([403, 404, 405, 501])(
    "checks weights on a mirror whose API answers %i",
    async (code) => {
      const { hub, cdn } = await hubWithCdn();
      hub.apiStatus = code;
      cdn.fault = flippingAt(9e6);
      await expect(load()).rejects.toThrow("is damaged: its hash is not");
      cdn.fault = undefined;
      expect((await load()).digest).toBe(sample.digest);
    },
  );

  test.each(["model.safetensors", "tokenizer.json"])(
    "holds %s to the hash in the model's tree, if its record has none",
    async (name) => {
      const hub = await hubOf(sample.checkpoint);
      hub.blobs = false;
      const at = isWeights({ name }) ? 9e6 : 900;
      hub.fault = (asked, ...rest) => asked.name === name && flippingAt(at)(asked, ...rest);
      await expect(load()).rejects.toThrow(`${name} from ${hub.host} is damaged: its hash is not`);
    },
  );
});

describe("a failure", () => {
  test("of a gated model says how to get in", async () => {
    const hub = await hubOf(sample.checkpoint);
    hub.fault = (_asked, response) => refuse(response, 401, { "x-error-code": "GatedRepo" });
    await expect(load()).rejects.toThrow(/^some\/model is gated.*terms.*HF_TOKEN/);
  });

  test("of a revision names it", async () => {
    await hubOf(sample.checkpoint);
    await expect(load("some/model@v9")).rejects.toThrow(`some/model has no revision "v9".`);
  });

  test("of the CDN names that host, and not the model", async () => {
    const { hub, cdn } = await hubWithCdn();
    const blocked = `${hub.host} answers, but ${cdn.host} does not give the file.`;
    cdn.fault = (_asked, response) => refuse(response, 403);
    await expect(load()).rejects.toThrow(`${blocked} It answered 403.`);
    cdn.fault = (_asked, response) => webPage(response);
    await expect(load()).rejects.toThrow(`${blocked} It sent a web page`);
    cdn.close();
    await expect(load()).rejects.toThrow(
      `${blocked} It cannot be reached: the connection was refused.`,
    );
    hub.close();
    await expect(load()).rejects.toThrow(`Cannot reach ${hub.host}`);
  });
});

describe("a name", () => {
  test("may have a pull request as its revision, or no owner", async () => {
    const hub = await hubOf(sample.checkpoint);
    hub.revisions.push("refs/pr/1");
    for (const source of ["some/model@refs/pr/1", "gpt2"]) await findModel({ source });
    expect(hub.records).toEqual([
      "/api/models/some/model/revision/refs%2Fpr%2F1",
      "/api/models/gpt2/revision/main",
    ]);
  });

  test.each([
    ["https://huggingface.co/some/model", "some/model"],
    ["huggingface.co/some/model/", "some/model"],
    ["https://hf.co/some/model?library=transformers#use", "some/model"],
    ["https://huggingface.co/gpt2/tree/main", "gpt2"],
    ["https://huggingface.co/some/model/blob/main/config.json", "some/model"],
    ["https://huggingface.co/some/model/tree/v1.0", "some/model@v1.0"],
    ["https://huggingface.co/some/model/tree/refs%2Fpr%2F1", "some/model@refs/pr/1"],
    ["https://huggingface.co/some/model/resolve/main/", undefined],
    ["https://huggingface.co.example/some/model", undefined],
  ])("may be pasted as %s", (address, name) => {
    expect(withoutPage(address)).toBe(name ?? address);
  });
});

describe("HF_TOKEN", () => {
  const TOKEN = "hf_secret";

  test("goes to the hub alone, and into no file", async () => {
    const { hub, cdn } = await hubWithCdn();
    const site = await standInHub(sample.packed);
    onTestFinished(site.close);
    vi.stubEnv("HF_TOKEN", `${TOKEN}\n`);
    await load();
    await load(site.origin);
    const sent = (server) => [...new Set(server.asked.map(({ authorization }) => authorization))];
    expect([hub, cdn, site].map(sent)).toEqual([[`Bearer ${TOKEN}`], [undefined], [undefined]]);
    expect(cached().filter((file) => readFileSync(file).includes(TOKEN))).toEqual([]);
  });

  test.each([TOKEN, `${TOKEN}\nmore`, `“${TOKEN}”`])("is in no message, as %j", async (token) => {
    const hub = await hubOf(sample.checkpoint);
    vi.stubEnv("HF_TOKEN", token);
    hub.fault = (_asked, response) => refuse(response, 401);
    const error = await load().catch((error) => error);
    expect(error.message).toContain("HF_TOKEN");
    for (let one = error; one; one = one.cause) expect(one.message).not.toContain(TOKEN);
  });
});

describe("huggingface_hub's cache", () => {
  /** Lays files out as it does, and gives the path of the weights' blob. */
  function snapshot(files = readdirSync(sample.checkpoint)) {
    const home = newFolder();
    vi.stubEnv("HF_HOME", home);
    const root = join(home, "hub", "models--some--model");
    for (const folder of ["blobs", "refs", `snapshots/${COMMIT}`])
      mkdirSync(join(root, folder), { recursive: true });
    writeFileSync(join(root, "refs", "main"), COMMIT);
    const blobOf = (name) => join(root, "blobs", hashOf(join(sample.checkpoint, name)));
    for (const name of files) {
      copyFileSync(join(sample.checkpoint, name), blobOf(name));
      symlinkSync(blobOf(name), join(root, "snapshots", COMMIT, name));
    }
    return blobOf("model.safetensors");
  }

  test("serves with HF_HUB_OFFLINE, which asks the hub nothing", async () => {
    const hub = await hubOf(sample.checkpoint);
    vi.stubEnv("HF_HUB_OFFLINE", "1");
    await expect(load()).rejects.toThrow("HF_HUB_OFFLINE is set, and no cache has some/model.");
    await expect(received(await findModel())).rejects.toThrow("HF_HUB_OFFLINE is set");
    snapshot();
    expect((await load()).digest).toBe(sample.digest);
    expect([hub.records, hub.asked]).toEqual([[], []]);
  });

  test("leaves only what it lacks to be downloaded", async () => {
    const hub = await hubOf(sample.checkpoint);
    snapshot(["config.json", "model.safetensors"]);
    hub.fault = (asked, ...rest) =>
      asked.name === "tokenizer.json" && flippingAt(900)(asked, ...rest);
    await expect(load()).rejects.toThrow(/tokenizer.json .* is damaged: its hash is not/);
    hub.fault = undefined;
    expect((await load()).digest).toBe(sample.digest);
    expect(hub.asked.filter(isWeights)).toEqual([]);
  });

  test("is held to the hashes that name its blobs", async () => {
    await hubOf(sample.checkpoint);
    const blob = snapshot();
    const bytes = readFileSync(blob);
    bytes[9e6] ^= 1;
    writeFileSync(blob, bytes);
    await expect(load()).rejects.toThrow(/is damaged: its hash is not.*Delete it/);
  });
});
