// Downloads that go wrong, and caches that do.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { platform } from "#model-platform";
import { fetchModel } from "../../web/cli/model.ts";
import { findModel, forgetModel } from "../../web/engine/model/sources/find.ts";
import { SHARD_BYTES } from "../../web/engine/model/sources/manifest.ts";
import { COMMIT, failingAt, flippingAt, refuse, THREE_SHARDS, webPage } from "../stand-in-hub.ts";
import {
  cached,
  copyOf,
  hubOf,
  manifestIn,
  newFolder,
  received,
  sample,
  tinyFolder,
} from "./model-sources.ts";

const isSecond = ({ name }) => name.startsWith("weights-002");

/** Each strikes in the second shard of a packed folder, and past the first 8 MB of a checkpoint. */
function faultsOf(packed: boolean) {
  const at = packed ? 2e6 : 9e6;
  const instead = (answer) => (asked, response, body) =>
    packed || asked.start >= at ? answer(response) : failingAt(at)(asked, response, body);
  return Object.entries({
    "was cut off": failingAt(at),
    "sent a web page in place of": instead(webPage),
    "answered 503": instead((response) => refuse(response, 503)),
    "sent nothing of": failingAt(at, () => {}),
  }).map(([cause, fault]) => {
    const aimed = (asked, ...rest) => (!packed || isSecond(asked)) && fault(asked, ...rest);
    return [cause, aimed] as const;
  });
}

let pinned: { findModel: typeof findModel; fetchModel: typeof fetchModel };

// A second copy of the code, whose default model is the sample.
beforeAll(async () => {
  const pins = {
    checkpointBytes: 16_000_000,
    manifest: { ...manifestIn(sample.packed), name: "a/default", revision: COMMIT },
  };
  vi.resetModules();
  vi.doMock("../../web/engine/model/sources/pins.json", () => ({ default: pins }));
  pinned = {
    ...(await import("../../web/engine/model/sources/find.ts")),
    ...(await import("../../web/cli/model.ts")),
  };
  (await import("#model-platform")).platform.sleep = async () => {};
});

const ROUTES = {
  "a packed folder": async () => {
    const hub = await hubOf(sample.packed);
    return { hub, find: () => findModel({ source: `${hub.origin}/model` }) };
  },
  "the default model on the hub": async () => ({
    hub: await hubOf(sample.checkpoint),
    find: () => pinned.findModel(),
  }),
  "another model on the hub": async () => ({
    hub: await hubOf(sample.checkpoint),
    find: () => findModel({ source: "some/model" }),
  }),
};

describe.each(Object.entries(ROUTES))("%s", (route, start) => {
  const isPacked = route === "a packed folder";
  /** What is whole before the fault: shards, or chunks of a checkpoint that has not been measured. */
  const sound = route.startsWith("another")
    ? [/download-.*-0$/, /download-.*-1$/]
    : [/weights-001/];

  test("says what went wrong each time, keeps only what was sound, and resumes", async () => {
    const { hub, find } = await start();
    const fresh = await find();
    expect(fresh).toMatchObject({ host: hub.host, kept: 0 });
    expect(cached()).toEqual([]);

    for (const [cause, fault] of faultsOf(isPacked)) {
      hub.fault = fault;
      vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", cause === "sent nothing of" ? "1" : undefined);
      await expect(received(await find())).rejects.toThrow(cause);
      vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", undefined);
      expect(cached(/^(weights|manifest|download)/)).toEqual(
        sound.map((name) => expect.stringMatching(name)),
      );
    }

    hub.fault = undefined;
    const resumed = await find();
    expect(resumed.kept).toBeGreaterThan(3_900_000);
    expect(resumed.bytes + resumed.kept).toBe(fresh.bytes);
    hub.asked = [];
    const progress = [];
    const loaded = await received(resumed, { onProgress: (step) => progress.push(step.loaded) });
    expect(loaded).toMatchObject({ digest: sample.digest, unkept: undefined });
    // Of a checkpoint, only the header is asked for again.
    expect(hub.asked.filter(({ start }) => start > 0 && start < 5e6)).toEqual([]);
    expect(hub.asked.filter(({ start }) => start > 5e6)).toHaveLength(isPacked ? 0 : 1);
    expect(hub.asked.filter(isSecond)).toHaveLength(isPacked ? 1 : 0);
    expect(hub.asked.filter(({ name }) => name.startsWith("weights-001"))).toEqual([]);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(fresh.bytes);

    expect(cached(/^download/)).toEqual([]);

    hub.close();
    const offline = await find();
    expect(offline).toMatchObject({ from: "cache", host: "", bytes: 0 });
    const again = await received(offline);
    expect(again.digest).toBe(sample.digest);
    // From the network or the cache, every shard passes through one small buffer.
    for (const { buffers } of [loaded, again]) {
      expect(buffers.map((size) => size <= SHARD_BYTES)).toEqual([true]);
    }

    await forgetModel();
    expect(cached()).toEqual([]);
  });

  test("is refused if one bit is flipped, and the next try mends it", async () => {
    const { hub, find } = await start();
    const flip = flippingAt(isPacked ? 2e6 : 9e6);
    hub.fault = (asked, ...rest) =>
      (isSecond(asked) || asked.name === "model.safetensors") && flip(asked, ...rest);
    await expect(received(await find())).rejects.toThrow("is damaged");
    expect(cached(/^(weights-00[23]|manifest|download)/)).toEqual([]);
    hub.fault = undefined;
    expect((await received(await find())).digest).toBe(sample.digest);
  });

  test("comes whole though every request fails at first, and every long one is cut off", async () => {
    const { hub, find } = await start();
    const faults = [408, 429, 500, 503].map((status) => (response) => refuse(response, status));
    const tries = new Map();
    let turn = 2;
    hub.fault = (asked, response, body) => {
      const key = `${asked.name} ${asked.start}`;
      const count = tries.set(key, (tries.get(key) ?? 0) + 1).get(key);
      if (count === 1) return (faults[turn++ % 5] ?? (() => response.destroy()))(response);
      return count === 2 && failingAt(asked.start + 3e6)(asked, response, body);
    };
    expect((await received(await find())).digest).toBe(sample.digest);
    expect(turn).toBeGreaterThanOrEqual(5);
  });

  test("comes whole from a server that ignores ranges, to two loaders at once", async () => {
    const { hub, find } = await start();
    Object.assign(hub, { ranges: false, stamps: false });
    await received(await find());
    // One look at the header, and one pass.
    expect(hub.asked.filter(({ name }) => name === "model.safetensors").length).toBeLessThan(3);
    await forgetModel();
    const offers = [await find(), await find()];
    for (const loaded of await Promise.all(offers.map((offer) => received(offer)))) {
      expect(loaded).toMatchObject({ digest: sample.digest, unkept: undefined });
    }
    expect(cached(/^weights|partial/)).toHaveLength(3);
    expect((await find()).from).toBe("cache");
  });
});

describe("the cache", () => {
  const start = ROUTES["a packed folder"];

  test("mends a damaged shard, and fetches no other", async () => {
    const { hub, find } = await start();
    await received(await find());
    const [, second, third] = cached(/^weights/);
    writeFileSync(second, readFileSync(second).reverse());
    writeFileSync(third, "short");
    hub.asked = [];
    expect((await received(await find())).digest).toBe(sample.digest);
    expect(hub.asked.map(({ name }) => name.slice(0, 11))).toEqual([
      "manifest.js",
      "weights-002",
      "weights-003",
    ]);
  });

  test("when full, lets the model run and says so", async () => {
    const { find } = await start();
    const store = platform.store;
    vi.spyOn(platform, "store").mockImplementation((slot) => ({
      ...store(slot),
      write: (name, bytes) =>
        name.startsWith("weights-002")
          ? Promise.reject(new Error("Full."))
          : store(slot).write(name, bytes),
    }));
    expect(await received(await find())).toMatchObject({ digest: sample.digest, unkept: "Full." });
    expect((await find()).from).toBe("site");
  });

  test("when it cannot be made, lets the model run but stops the command", async () => {
    const { hub, find } = await start();
    const file = join(newFolder(), "file");
    writeFileSync(file, "");
    vi.stubEnv("XDG_CACHE_HOME", file);
    const unkept = expect.stringContaining("a file is in the way");
    expect(await received(await find())).toMatchObject({ digest: sample.digest, unkept });
    await expect(fetchModel(hub.origin)).rejects.toThrow("Cannot write to");
  });

  test("when emptied during a load, is not taken to be whole", async () => {
    const { hub, find } = await start();
    hub.fault = (asked) => isSecond(asked) && rmSync(cached(/^weights/)[0]);
    expect((await received(await find())).unkept).toContain("emptied");
    expect((await find()).from).toBe("site");
  });
});

test("an abort ends a stalled download, and its connection", async () => {
  const { hub, find } = await ROUTES["a packed folder"]();
  const stop = new AbortController();
  const hungUp = new Promise((resolve) => {
    hub.fault = (asked, response) => {
      if (!isSecond(asked)) return false;
      stop.abort(new Error("Enough"));
      return response.on("close", resolve);
    };
  });
  await expect(received(await find(), { signal: stop.signal })).rejects.toThrow("Enough");
  await hungUp;
});

test("a checkpoint that is replaced is never mixed with what was kept of it", async () => {
  const hub = await hubOf(sample.checkpoint);
  const other = tinyFolder({ config: THREE_SHARDS, seed: 2 });
  const find = () => findModel({ source: hub.origin });
  hub.fault = (...args) => failingAt(5e6)(...args) && (hub.folder = other);
  await expect(received(await find())).rejects.toThrow("changed while it was being read");
  expect(cached(/^download/)).toHaveLength(1);
  hub.fault = undefined;
  const { digest } = await received(await findModel({ source: other }));
  expect((await received(await find())).digest).toBe(digest);
  expect(cached(/^(weights|download)/)).toHaveLength(3);
});

describe("the default model", () => {
  test("is looked for beside the script, and the hub is only named", async () => {
    const [site, hub] = [await hubOf(sample.packed), await hubOf(sample.checkpoint)];
    const find = () => pinned.findModel({ beside: `${site.origin}/model/` });
    expect(await find()).toMatchObject({ name: "a/default", from: "site", host: site.host });
    expect(site.asked.map(({ path }) => path)).toEqual(["/model/manifest.json"]);

    const fromHub = { from: "hub", host: hub.host, bytes: 16_000_000, note: undefined };
    site.fault = (_asked, response) => webPage(response);
    expect(await find()).toMatchObject(fromHub);
    site.fault = (_asked, response, body) => response.end(body.reverse());
    expect(await find()).toMatchObject({ ...fromHub, note: expect.stringContaining("damaged") });
    site.folder = newFolder();
    expect(await find()).toMatchObject(fromHub);
    expect([hub.asked, cached()]).toEqual([[], []]);
  });

  test("in a page's cache is not mended behind the reader's back", async () => {
    const [site, hub] = [await hubOf(sample.packed), await hubOf(sample.checkpoint)];
    const find = () => pinned.findModel({ beside: site.origin });
    await received(await pinned.findModel());
    expect(hub.asked[0].path).toBe(`/a/default/resolve/${COMMIT}/tokenizer.json`);
    writeFileSync(cached(/^weights-002/)[0], "damaged");
    const offer = await find();
    expect(offer.from).toBe("cache");
    await expect(received(offer)).rejects.toThrow("must be downloaded again");
    expect(site.asked.filter(isSecond)).toEqual([]);
    const mending = await find();
    expect(mending).toMatchObject({
      from: "site",
      bytes: manifestIn(sample.packed).shards[1].bytes,
    });
    expect((await received(mending)).digest).toBe(sample.digest);
  });

  test("gives way to whichever model a site now has", async () => {
    const site = await hubOf(sample.packed);
    const find = () => pinned.findModel({ beside: site.origin });
    const packed = async (seed) => copyOf((await fetchModel(tinyFolder({ seed }))).folder);
    const others = [await packed(2), await packed(3)];
    await forgetModel();
    await received(await find());
    for (const folder of others) {
      site.folder = folder;
      const offer = await find();
      expect(offer).toMatchObject({ name: manifestIn(folder).name, from: "site" });
      const { digest } = await received(await findModel({ source: folder }));
      expect((await received(offer)).digest).toBe(digest);
    }
    // The default's three, and the last model's one.
    expect(cached(/^weights/)).toHaveLength(4);
  });

  test("can be packed offline from a copy of its checkpoint", async () => {
    const hub = await hubOf(newFolder());
    expect((await pinned.fetchModel(sample.checkpoint)).name).toBe("a/default");
    expect(await pinned.findModel()).toMatchObject({ name: "a/default", from: "cache" });
    expect([hub.asked, cached(/^weights/).length]).toEqual([[], 3]);
  });
});
