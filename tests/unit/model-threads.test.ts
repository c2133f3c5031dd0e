/** The model's helper threads, in Node. */
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { Worker } from "node:worker_threads";
import { afterAll, afterEach, describe, expect, onTestFinished, test, vi } from "vitest";
import { openModel } from "../../web/api/model.ts";
import { startModel } from "../../web/engine/model/language-model.ts";
import * as platform from "../../web/engine/runtime/platform-node.ts";
import { realModel } from "../model.ts";
import { everythingOf, WIDE } from "./every-call.ts";
import { tinyLoader, writeTinyCheckpoint } from "./tiny-model.ts";

vi.mock("../../web/engine/runtime/platform-node.ts", { spy: true });

const source = mkdtempSync(join(tmpdir(), "mm-threads-"));
writeTinyCheckpoint(source, WIDE);
afterAll(() => rmSync(source, { recursive: true }));
afterEach(() => {
  vi.restoreAllMocks();
  vi.resetAllMocks();
});

async function open(options) {
  const model = await openModel({ source, ...options });
  onTestFinished(() => model.close());
  return model;
}

let alone;
const onOneThread = () => (alone ??= open({ threads: 1 }).then(everythingOf));

describe("the number of threads", () => {
  test.each([2, 3])("changes no bit, at %i", async (threads) => {
    const model = await open({ threads });
    expect(await everythingOf(model)).toBe(await onOneThread());
    expect(model.threads).toBe(threads);
  });

  test("changes no bit of the real model", { tags: "all" }, async ({ skip }) => {
    const real = realModel();
    skip("missing" in real, real.missing);
    const prompt = `${"Rivers run to the sea. ".repeat(12)}The capital of Mongolia is`;
    const said = [];
    for (const threads of [1, 2, 3]) {
      const model = await open({ source: real.folder, threads });
      said.push([await model.next(prompt, { top: 500 }), await model.complete(prompt)]);
      model.close();
    }
    expect(said[0][1]).toContain("Ulaanbaatar");
    expect(said).toEqual([said[0], said[0], said[0]]);
  });

  test.each([
    [1, 1],
    [3, 3],
    [12, 4],
  ])("is by default, on %i cores, %i", async (cores, threads) => {
    vi.mocked(platform.countCores).mockReturnValue(cores);
    expect((await open()).threads).toBe(threads);
  });

  test.each([0, 17, 1.5, "2"])("cannot be %j", (threads) =>
    expect(open({ threads })).rejects.toThrow(/threads must be a whole number from 1 to 16/),
  );
});

describe("speed alone is lost", () => {
  /** Spoils the script of one of the threads to come. The helpers start before the model's own. */
  async function spoil(which, change, { heard = true } = {}) {
    const { startThread } = await vi.importActual("../../web/engine/runtime/platform-node.ts");
    let started = 0;
    vi.mocked(platform.startThread).mockImplementation((script, onCrash) =>
      started++ === which
        ? startThread(change(script), heard ? onCrash : () => {})
        : startThread(script, onCrash),
    );
  }
  const refuse = () => {
    throw new Error("No more threads");
  };

  test.each([
    ["a helper is refused", 0, refuse, 2],
    ["a helper fails as it starts", 1, () => "throw Error()", 2],
    [
      "a helper never comes",
      0,
      () => "setInterval(() => {}, 1e6); engineWorker = { serve() {} }",
      3,
    ],
    ["memory cannot be shared", 2, (script) => `WebAssembly.Memory = ${refuse};${script}`, 1],
  ])("if %s", async (_how, which, change, left) => {
    await spoil(which, change);
    const model = await open({ threads: 3 });
    expect(await everythingOf(model)).toBe(await onOneThread());
    await expect.poll(() => model.threads).toBe(left);
  });

  const WORK = Array.from({ length: 12 }, (_, i) => ({
    tokens: Array.from({ length: 300 }, (_, j) => (i + j * j) % 256),
  }));

  async function start() {
    const load = vi.fn(tinyLoader(WIDE));
    const model = await startModel(load, { threads: 2 });
    onTestFinished(() => model.close());
    return { model, load };
  }
  async function readAlone() {
    const model = await startModel(tinyLoader(WIDE), { threads: 1 });
    return await model.read(WORK).finally(() => model.close());
  }

  /** With no stack, a helper traps in the middle of its first turn. */
  const stackless = (script) => `const { get } = WebAssembly.Table.prototype;
    WebAssembly.Table.prototype.get = function (i) { return (thread) => get.call(this, i)(thread, 0) };${script}`;

  test("if a helper traps at its work, and the model need not load again", async () => {
    const expected = await readAlone();
    await spoil(0, stackless);
    const { model, load } = await start();
    do expect(await model.read(WORK)).toEqual(expected);
    while (model.threads() > 1);
    expect(load).toHaveBeenCalledOnce();
  });

  test("if a helper is ended from outside", async () => {
    const expected = await readAlone();
    const idle = vi.spyOn(Worker.prototype, "unref");
    const { model, load } = await start();
    const progress = (share) => void (share > 0.5 && idle.mock.contexts[0].terminate());
    expect(await model.read(WORK, { progress })).toEqual(expected);
    await expect.poll(model.threads).toBe(1);
    expect(load).toHaveBeenCalledOnce();
  });

  test("if nobody hears of its end: the model then loads again", { tags: "all" }, async () => {
    const expected = await readAlone();
    await spoil(0, stackless, { heard: false });
    const { model, load } = await start();
    do expect(await model.read(WORK)).toEqual(expected);
    while (load.mock.calls.length === 1);
    expect(model.threads()).toBe(1);
  });
});

test("idle helpers sleep, and end with the model", async () => {
  const idle = vi.spyOn(Worker.prototype, "unref");
  const model = await open({ threads: 3 });
  await model.next("the cat");
  // Spinning would take all the time that there is.
  const busyShare = async () => {
    const [before, start] = [process.cpuUsage(), performance.now()];
    await sleep(100);
    return process.cpuUsage(before).user / 1000 / (performance.now() - start);
  };
  await expect.poll(busyShare, { timeout: 20_000 }).toBeLessThan(0.02);
  const workers = [...new Set(idle.mock.contexts)];
  expect(workers).toHaveLength(3);
  model.close();
  await expect.poll(() => workers.map(({ threadId }) => threadId)).toEqual([-1, -1, -1]);
});
