import { getEventListeners } from "node:events";
import { setImmediate as settle, setTimeout as sleep } from "node:timers/promises";
import { describe, expect, test } from "vitest";
import { inOrder } from "../../web/engine/runtime/flow.ts";
import { Scheduler, type Resources } from "../../web/engine/runtime/scheduler.ts";

/** A pool of pretend workers whose calls end only when the test says so. */
function pretendPool(overrides: Partial<Resources> = {}) {
  const calls: { name: string; finish: (outcome?: object) => void; crash: () => void }[] = [];
  const counts = { started: 0, stopped: 0 };
  async function start() {
    counts.started += 1;
    let reject = (_error: Error) => {};
    return {
      call: ({ name }) =>
        new Promise<any>((resolve, fail) => {
          reject = fail;
          const finish = (outcome: object = { result: name }) => resolve(outcome);
          calls.push({ name, finish, crash: () => fail(new Error("trap")) });
        }),
      stop() {
        counts.stopped += 1;
        reject(new Error("stopped"));
      },
    };
  }
  const scheduler = new Scheduler({
    cores: 2,
    startWorker: start,
    startLocal: start,
    ...overrides,
  });
  function job(workers?: number) {
    const controller = new AbortController();
    const opened = scheduler.open(controller.signal, workers);
    const call = (name, args, { long = false } = {}) =>
      opened.call({ name, args: () => args, slow: long });
    return { engine: { ...opened, call }, abort: () => controller.abort() };
  }
  return { calls, counts, job };
}

const blocked = () => Promise.reject(new Error("blocked"));

describe("the pool", () => {
  test("starts no more workers than there is work for", async () => {
    const { counts, job } = pretendPool();
    const { engine } = job();
    await settle();
    expect(counts.started).toBe(0);
    void engine.call("one", {});
    await settle();
    expect(counts.started).toBe(1);
  });

  test.each([
    { cores: 2, workers: undefined, used: 2 },
    { cores: 2, workers: 8, used: 8 },
    { cores: 8, workers: 1, used: 1 },
    { cores: 64, workers: undefined, used: 8 },
  ])(
    "runs $used at once with $cores cores and workers: $workers",
    async ({ cores, workers, used }) => {
      const { calls, job } = pretendPool({ cores });
      const { engine } = job(workers);
      for (let i = 0; i < 20; i++) void engine.call("slice", {});
      await settle();
      expect(calls).toHaveLength(used);
    },
  );

  test("thirty jobs share eight workers", async () => {
    const { counts, job } = pretendPool({ cores: 64 });
    for (let i = 0; i < 30; i++) void job().engine.call("slice", {}, { long: true });
    await settle();
    expect(counts.started).toBe(8);
  });

  test("a drag goes ahead of a sweep's waiting slices", async () => {
    const { calls, job } = pretendPool();
    const sweep = job().engine;
    for (let i = 0; i < 10; i++) void sweep.call("sweep", {});
    await sleep(2);
    void job().engine.call("drag", {});
    calls[0].finish();
    await settle();
    expect(calls.map(({ name }) => name)).toEqual(["sweep", "sweep", "drag"]);
  });

  test("a drag does not wait for long calls on every core", async () => {
    const { calls, job } = pretendPool();
    const { engine } = job();
    for (let i = 0; i < 2; i++) void engine.call("factorise", {}, { long: true });
    await settle();
    void job().engine.call("drag", {});
    await settle();
    expect(calls.at(-1)?.name).toBe("drag");
  });

  test("aborting rejects at once, drops waiting slices and keeps the workers", async () => {
    const { calls, counts, job } = pretendPool();
    const { engine, abort } = job();
    const results = Promise.allSettled([1, 2, 3, 4].map(() => engine.call("slice", {})));
    await settle();
    abort();
    expect((await results).map((result: any) => result.reason.name)).toEqual(
      Array(4).fill("AbortError"),
    );
    calls.forEach((call) => call.finish());
    await settle();
    expect(calls).toHaveLength(2);
    expect(counts.stopped).toBe(0);
    await expect(engine.call("late", {})).rejects.toThrow(/aborted/);
  });

  test("aborting a long call replaces its worker", async () => {
    const { calls, counts, job } = pretendPool({ cores: 1 });
    const { engine, abort } = job();
    const result = engine.call("factorise", {}, { long: true });
    await settle();
    abort();
    await expect(result).rejects.toThrow(/aborted/);
    void job().engine.call("next", {});
    await settle();
    expect(counts.started).toBe(2);
    expect(calls.map(({ name }) => name)).toEqual(["factorise", "next"]);
  });

  test("a crashed worker is replaced and its slice runs again", async () => {
    const { calls, counts, job } = pretendPool();
    const result = job().engine.call("slice", {});
    await settle();
    calls[0].crash();
    await settle();
    calls[1].finish();
    expect(await result).toBe("slice");
    expect(counts).toEqual({ started: 2, stopped: 1 });
  });

  test("a slice that crashes every worker fails once it has outlasted a full pool", async () => {
    const { calls, job } = pretendPool();
    const failure = expect(job().engine.call("slice", {})).rejects.toThrow(
      "crashed in slice: trap",
    );
    for (let i = 0; i < 9; i++) {
      await settle();
      calls[i].crash();
    }
    await failure;
  });

  test("bad input is a RangeError, and is not retried", async () => {
    const { calls, job } = pretendPool();
    const result = job().engine.call("slice", {});
    await settle();
    calls[0].finish({ refusal: "dim must be from 2 to 4096, not 1" });
    await expect(result).rejects.toEqual(new RangeError("dim must be from 2 to 4096, not 1"));
    expect(calls).toHaveLength(1);
  });

  test("without workers, slices run one at a time on the main thread", async () => {
    const { calls, counts, job } = pretendPool({ startWorker: blocked });
    const { engine } = job();
    const results = Promise.all([engine.call("a", {}), engine.call("b", {})]);
    for (let i = 0; i < 2; i++) {
      await settle();
      expect(calls).toHaveLength(i + 1);
      calls[i].finish();
    }
    expect(await results).toEqual(["a", "b"]);
    expect(counts.started).toBe(1);
  });

  test("with nowhere to run, every call says why", async () => {
    const { job } = pretendPool({ startWorker: blocked, startLocal: blocked });
    await expect(job().engine.call("first", {})).rejects.toThrow("blocked");
    await expect(job().engine.call("second", {})).rejects.toThrow("blocked");
  });

  test("a finished job leaves no listener on its signal", async () => {
    const { calls, job } = pretendPool();
    const { engine } = job();
    void engine.call("slice", {});
    await settle();
    calls[0].finish();
    await settle();
    expect(getEventListeners(engine.signal, "abort")).toEqual([]);
  });
});

describe("inOrder", () => {
  const engine = (workers: number) => pretendPool().job(workers).engine;

  test("yields in the order of the tasks, with at most `workers` running", async () => {
    const delays = [20, 1, 8, 0, 3, 12, 0, 1];
    const seen = [];
    let running = 0;
    let most = 0;
    for await (const delay of inOrder(engine(3), delays, async (ms) => {
      most = Math.max(most, ++running);
      await sleep(ms);
      running -= 1;
      return ms;
    })) {
      seen.push(delay);
    }
    expect(seen).toEqual(delays);
    expect(most).toBe(3);
  });

  test("yields what came before a failure, then throws it", async () => {
    const seen: number[] = [];
    const results = inOrder(engine(4), [0, 1, 2, 3], async (task) => {
      if (task >= 2) throw new Error(`task ${task}`);
      return sleep(5, task);
    });
    await expect(async () => {
      for await (const result of results) seen.push(result);
    }).rejects.toThrow("task 2");
    expect(seen).toEqual([0, 1]);
  });

  test("does not run far ahead of a reader that has paused", async () => {
    let started = 0;
    const results = inOrder(engine(2), Array(100).keys(), async () => ++started);
    await results.next();
    await settle();
    expect(started).toBeLessThanOrEqual(5);
  });
});
