// Downloads that go wrong, and caches that do.
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { beforeAll, describe, expect, test, vi } from "vitest";
import { platform } from "#model-platform";
import { fetchModel } from "../../web/cli/model.ts";
import { findModel, forgetModel } from "../../web/engine/model/sources/find.ts";
import { SHARD_BYTES } from "../../web/engine/model/sources/manifest.ts";
import { COMMIT, cutOff, flipBit, stall, THREE_SHARDS, webPage } from "../stand-in-hub.ts";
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

/** Requests for the second shard: by name from a packed folder, by place from a checkpoint. */
const isSecond = ({ name, start }) =>
  name.startsWith("weights-002") || (start > 5e6 && start < 10e6);
const isFirst = ({ name, start }) => name.startsWith("weights-001") || (start > 0 && start < 5e6);

const FAULTS = {
  "was cut off": cutOff,
  "sent a web page in place of": webPage,
  "answered 503": (response) => response.writeHead(503, { "content-length": 0 }).end(),
  "sent nothing of": stall,
  "is damaged": flipBit,
};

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
  // Only hashes that are known beforehand can show a flipped bit.
  const faults = Object.entries(FAULTS).filter(
    ([, fault]) => fault !== flipBit || !route.startsWith("another"),
  );

  test("says what went wrong each time, keeps only what was sound, and resumes", async () => {
    const { hub, find } = await start();
    const fresh = await find();
    expect(fresh).toMatchObject({ host: hub.host, kept: 0 });
    expect(cached()).toEqual([]);

    for (const [cause, fault] of faults) {
      hub.fault = (asked, response, body) => isSecond(asked) && fault(response, body);
      vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", fault === stall ? "1" : undefined);
      await expect(received(await find())).rejects.toThrow(cause);
      vi.stubEnv("HF_HUB_DOWNLOAD_TIMEOUT", undefined);
      expect(cached(/^(weights|manifest)/)).toEqual([expect.stringContaining("weights-001")]);
    }

    hub.fault = undefined;
    const resumed = await find();
    expect(resumed.kept).toBeGreaterThan(3_900_000);
    expect(resumed.bytes + resumed.kept).toBe(fresh.bytes);
    hub.asked = [];
    const progress = [];
    const loaded = await received(resumed, { onProgress: (step) => progress.push(step.loaded) });
    expect(loaded).toMatchObject({ digest: sample.digest, unkept: undefined });
    expect(hub.asked.filter(isSecond)).toHaveLength(1);
    expect(hub.asked.filter(isFirst)).toEqual([]);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(fresh.bytes);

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

  test("comes whole from a server that ignores ranges, to two loaders at once", async () => {
    const { hub, find } = await start();
    Object.assign(hub, { ranges: false, stamps: false });
    const offers = [await find(), await find()];
    for (const loaded of await Promise.all(offers.map((offer) => received(offer)))) {
      expect(loaded).toMatchObject({ digest: sample.digest, unkept: undefined });
    }
    // For each loader, one look at the header and one pass.
    expect(hub.asked.filter(({ name }) => name === "model.safetensors").length).toBeLessThanOrEqual(
      4,
    );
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
  hub.fault = ({ start }) => void (start > 0 && (hub.folder = other));
  await expect(received(await find())).rejects.toThrow("changed while it was being read");
  expect(cached(/^weights/)).toHaveLength(1);
  const { digest } = await received(await findModel({ source: other }));
  expect((await received(await find())).digest).toBe(digest);
  expect(cached(/^weights/)).toHaveLength(3);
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
