// The driver of operations, on the real engine. tests/cpp/operation_test.cpp has their own rules.
import { Worker } from "node:worker_threads";
import { expect, test, vi } from "vitest";
import { analyze } from "../../web/api/index.ts";
import { completed } from "../../web/engine/runtime/operation.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { ENGINE } from "../../web/engine/runtime/programs-whole.ts";

const recall = { store: "relu", dim: 64, memories: 2 ** 24, seed: 0, columns: 4096 } as const;

test("an operation that is left half read is freed once its job is aborted", async () => {
  const started = vi.spyOn(ENGINE, "instantiate");
  const heaps = [];
  for (let round = 0; round < 200; round++) {
    const job = new AbortController();
    await openEngine({ signal: job.signal }).run("recall", recall).next();
    job.abort();
    heaps.push((await started.mock.results[0].value).call("heapBytes", {}).result);
  }
  expect(started).toHaveBeenCalledOnce();
  expect(heaps.at(-1)).toBe(heaps[10]);
});

test("tasks that outlive their operation harm no worker", async () => {
  const stopped = vi.spyOn(Worker.prototype, "terminate");
  const engine = openEngine({ workers: 1 });
  const states = engine.run("recall", { ...recall, seed: 2 });
  for (let i = 0; i < 3; i++) await states.next();
  await states.return();
  const small = await completed(engine.run("recall", { ...recall, memories: 5000, seed: 2 }));
  expect(small.reached).toBe(5000);
  expect(stopped).not.toHaveBeenCalled();
});

test("a planner that has held large keys is let go, and a small one is kept", async () => {
  const small = { data: Float32Array.of(1, 0, 1, 1), dim: 2 };
  await analyze(small);
  const started = vi.spyOn(ENGINE, "instantiate").mockClear();
  const large = { data: new Float32Array(2 ** 24).fill(1), dim: 64 };
  await expect(analyze(large, { centre: true })).rejects.toThrow("all the same");
  expect(started).not.toHaveBeenCalled();
  await analyze(small);
  expect(started).toHaveBeenCalledOnce();
});

test("progress rises to 1, and the result is that of any number of workers", async () => {
  const shares = [];
  const run = (workers, heard?) =>
    completed(
      openEngine({ workers }).run("recall", { ...recall, memories: 50_000, seed: 1 }),
      heard,
    );
  expect(await run(3, (share) => shares.push(share))).toEqual(await run(1));
  expect(shares.length).toBeGreaterThan(3);
  expect(shares).toEqual([...new Set(shares)].sort((a, b) => a - b));
  expect(shares.at(-1)).toBe(1);
});
