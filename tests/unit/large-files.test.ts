import { spawnSync } from "node:child_process";
import { appendFileSync, closeSync, existsSync, openAsBlob, openSync, truncateSync } from "node:fs";
import { open } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { parquetWriteBuffer } from "hyparquet-writer";
import { describe, expect, test, vi } from "vitest";
import { NOT_SEARCH } from "../../web/engine/keys/notes.ts";
import { readKeys } from "../../web/formats/read-keys.ts";
import { sampleRows } from "../../web/formats/sample.ts";
import { command, scratch } from "./analyze-program.ts";
import {
  fixturePath,
  keyRows,
  npyBytes,
  npyHeader,
  npyOf,
  rowsOf,
  safetensorsBytes,
} from "./key-files.ts";

// A file over the real limit takes a minute to measure. read-keys.test.ts checks its value.
vi.mock("../../web/formats/limits.ts", async (original) => ({
  ...(await original<object>()),
  MOST_NUMBERS: 800,
}));

const { saved } = scratch();

describe("a sample", () => {
  const all = keyRows(200, 8, 1);
  const bytes = npyOf([200, 8], all.flat());

  test("gives every row the same chance, odd or even", () => {
    const taken = new Array(10).fill(0);
    for (let seed = 0; seed < 4000; seed++) for (const row of sampleRows(5, 10, seed)) taken[row]++;
    // Four standard errors of 4,000 fair tosses.
    for (const count of taken) expect(Math.abs(count - 2000)).toBeLessThan(127);
  });

  test("follows its seed, and says which rows it holds", async () => {
    const [one, again, other] = await Promise.all(
      [1, 1, 2].map((seed) => readKeys(new Blob([bytes]), { seed })),
    );
    expect(new Set(one.rows).size).toBe(100);
    expect(rowsOf(one)).toEqual(Array.from(one.rows ?? [], (row) => all[row]));
    expect(again).toEqual(one);
    expect(other.rows).not.toEqual(one.rows);
  });

  test("is numbered by the file's rows, in text and in JSON", async () => {
    const path = saved("long.npy", bytes);
    const { closestPairs } = JSON.parse((await command(path, "--json", "--seed", "3")).out);
    const { out } = await command(path, "--seed", "3");
    expect(closestPairs).toHaveLength(10);
    for (const { first, second, similarity } of closestPairs) {
      const [a, b] = [all[first], all[second]];
      const dot = a.reduce((sum, x, at) => sum + x * b[at], 0);
      expect(dot / Math.hypot(...a) / Math.hypot(...b)).toBeCloseTo(similarity, 5);
      expect(out).toMatch(new RegExp(`^key ${first} +key ${second} `, "m"));
    }
  });
});

describe("reading", () => {
  const text = new Blob(["0.125,-1.25,3.5,0.75\n".repeat(60_000)]);

  test("reports progress that only rises, and ends at 1", async () => {
    const shares: number[] = [];
    await readKeys(text, { onProgress: (share) => shares.push(share) });
    expect(shares.length).toBeGreaterThan(4);
    expect(shares).toEqual(shares.toSorted((a, b) => a - b));
    expect(shares.at(-1)).toBe(1);
  });

  test("stops when its signal aborts", async () => {
    const stop = new AbortController();
    const reading = readKeys(text, { signal: stop.signal, onProgress: () => stop.abort() });
    await expect(reading).rejects.toMatchObject({ name: "AbortError" });
  });

  test("reaches past 4 GiB, through a handle and through openAsBlob", { tags: "all" }, async () => {
    const end = 2 ** 32 + 4096;
    const start = safetensorsBytes({
      large: { dtype: "U8", shape: [end / 4096, 4096], data_offsets: [0, end] },
      small: { dtype: "U8", shape: [2, 2], data_offsets: [end, end + 4] },
    });
    // The file is sparse, so it takes no room.
    const path = saved("long.safetensors", start);
    truncateSync(path, start.length + end);
    appendFileSync(path, Uint8Array.of(1, 2, 3, 4));
    const handle = await open(path);
    for (const file of [handle, await openAsBlob(path)]) {
      expect([...(await readKeys(file, { tensor: "small" })).data]).toEqual([1, 2, 3, 4]);
    }
    await handle.close();
  });
});

describe("the program", () => {
  const run = (args: string[], options = {}) =>
    spawnSync(
      process.execPath,
      ["--max-old-space-size=512", "--import", "tsx", "web/cli/main.ts", "analyze", ...args],
      { encoding: "utf8", ...options },
    );
  const row = () => "0.5,".repeat(4e6) + "0.5";

  test.each<[string, () => string | Uint8Array, RegExp]>([
    ["row.csv", row, /Row 1 is too long/],
    ["row.json", () => `[[${row()}]]`, /Row 1 is too long/],
    ["row.csv.gz", () => gzipSync(row().repeat(4), { level: 1 }), /Row 1 is too long/],
    [
      "names.json",
      () => `{${Array.from({ length: 2e6 }, (_, at) => `"k${at}":1`)}}`,
      /object at row 1 is too long/,
    ],
    [
      "slices.npy",
      () => npyBytes(npyHeader("|i1", "20000000, 2, 2"), new Uint8Array(8e7)),
      /20,000,000 slices.*at most 16,384/,
    ],
  ])("refuses %s in one line, within a 512 MB heap", (name, contents, message) => {
    const { status, stderr } = run([saved(name, contents())]);
    expect(stderr).toMatch(message);
    expect([status, stderr.split("\n").length]).toEqual([2, 2]);
  });

  test.each([
    ["brackets", () => `[${"[],".repeat(2e7)}[]]`],
    [
      "rows in Parquet",
      () =>
        new Uint8Array(
          parquetWriteBuffer({
            columnData: [{ name: "answer", data: new Int32Array(2 ** 20 + 1) }],
          }),
        ),
    ],
    ["numbers", () => "1 ".repeat(3e7)],
  ])("refuses answers of too many %s, within the same heap", (name, contents) => {
    const keys = fixturePath("keys-fortran.npy");
    const { status, stderr } = run([keys, "--queries", keys, "--answers", saved(name, contents())]);
    expect([status, stderr]).toEqual([2, expect.stringMatching(/may hold 1,048,576 answers/)]);
  });

  test.skipIf(!existsSync("/dev/full"))("says in one line that the disk is full", () => {
    const full = openSync("/dev/full", "w");
    const { status, stderr } = run([fixturePath("cache.npy"), "--json"], {
      stdio: ["ignore", full, "pipe"],
    });
    closeSync(full);
    expect([status, stderr]).toEqual([
      2,
      `${NOT_SEARCH}\nmatrix-memory: Cannot write the output: the disk is full.\n`,
    ]);
  });
});
