import { execFileSync, spawnSync } from "node:child_process";
import { join } from "node:path";
import { describe, expect, test } from "vitest";
import { GIVE_QUERIES } from "../../web/cli/analyze-text.ts";
import { analyze, readKeys } from "../../web/api/index.ts";
import { command, scratch } from "./analyze-program.ts";
import { EXPECTED, fixture, fixtureBytes, fixturePath, SAME_KEYS } from "./key-files.ts";

const { folder, saved } = scratch();

function expectRatios(report, reference: Record<string, number>, tolerance: number) {
  for (const [name, ratio] of Object.entries(reference)) {
    const measured = report.stores.find(({ store }) => store === name).ratio;
    expect(Math.abs(measured / ratio - 1), name).toBeLessThan(tolerance);
  }
}

describe("ratios agree with NumPy's", () => {
  test("to 0.1% from every format", async () => {
    expect(SAME_KEYS.length).toBeGreaterThan(30);
    for (const name of SAME_KEYS) {
      expectRatios(await analyze(await readKeys(fixture(name))), EXPECTED.ratios.keys, 1e-3);
    }
  });

  test("to 0.1% at 4,096 keys", async () => {
    const report = await analyze(await readKeys(fixture("many.npy"), { slice: [0] }));
    expect(report.queries).toBe(4096);
    expectRatios(report, EXPECTED.ratios.first4096, 1e-3);
  });
});

describe("matrix-memory analyze", () => {
  test("--json prints exactly what the functions return, with the reader's notes apart", async () => {
    const { out, err } = await command(
      fixturePath("words-pandas.csv"),
      "--json",
      "--centre",
      "--whiten",
    );
    const keys = await readKeys(fixture("words-pandas.csv"));
    expect(JSON.parse(out)).toEqual(await analyze(keys, { centre: true, whiten: true }));
    expect(err).toBe(`${[...keys.notes, GIVE_QUERIES].join("\n")}\n`);
  });

  test("reports every slice unless one is chosen", async () => {
    const path = fixturePath("model.safetensors");
    const all = JSON.parse((await command(path, "--tensor", "cache", "--json")).out);
    expect(all.map(({ slice }) => slice.join())).toEqual([
      "0,0",
      "0,1",
      "0,2",
      "1,0",
      "1,1",
      "1,2",
    ]);
    all.forEach((report, at) => expectRatios(report, EXPECTED.ratios.cache[at], 1e-3));

    const one = JSON.parse(
      (await command(path, "--tensor", "cache", "--slice", "1,2", "--json")).out,
    );
    expect({ slice: [1, 2], ...one }).toEqual(all[5]);
    const table = (await command(path, "--tensor", "cache")).out;
    expect(table.match(/^\d,\d +10 /gm)).toHaveLength(6);
  });

  test("says what it read, names pairs by label, and claims no more than it measured", async () => {
    const flags = ["--tensor", "mlp", "--transpose", "--labels", fixturePath("labels.txt")];
    const { out } = await command(fixturePath("model.safetensors"), ...flags);
    const report = await analyze(await readKeys(fixture("keys-f4-big.npy")));
    const [{ first, second }] = report.closestPairs;
    const rows = out.split("\n").map((line) => line.split(/ {2,}/));
    expect(out).toMatch(
      /^Read \.safetensors, mlp, float64 \[4, 12\], transposed\.\n12 keys of dim 4/,
    );
    expect(rows.find((_, at) => rows[at - 1]?.[0] === "closest pairs")?.slice(0, 2)).toEqual(
      [first, second].map((row) => EXPECTED.words[row]),
    );
    expect(rows.find(([store]) => store === "relu3")?.[2]).toBe("> 12");
  });

  test("leaves out zero rows, and keeps and counts duplicates", async () => {
    const { out } = await command(saved("repeats.csv", "1,2\n0,0\n3,-1\n1,2\n-2,5\n"));
    expect(out).toMatch(
      /4 keys of dim 2[^]*Without duplicates \(3 keys\)[^]*key 0 +key 3 +1\.0000/,
    );
    expect(out).toMatch(/1 row was all zeros[^]*1 row repeats/);
  });

  test("labels cannot control the terminal", async () => {
    const text = 'na\x1bme,x,y\n\x1b[2Ja,1.5,2\n"b\nc\u009b",1.5,3\n\u202ed\x07,0.5,4\n';
    const { out } = await command(saved("escapes.csv", text));
    expect(out).toContain("\\u001b[2Ja");
    expect(out.replaceAll("\n", "")).not.toMatch(/[\p{Cc}\u202e]/u);
  });

  test.each([
    [[join(folder, "absent.npy")], /Cannot read .*absent\.npy.*no such file/],
    [[folder], /it is a folder/],
    [[fixturePath("cache.npy"), "--labels", fixturePath("labels.txt")], /10 keys but 12 labels/],
  ])("%j is refused", async (args, message) => {
    await expect(command(...args)).rejects.toThrow(message);
  });

  test("the program reads standard input, and ends bad input with one line and status 2", () => {
    const main = ["--import", "tsx", "web/cli/main.ts", "analyze"];
    const input = fixtureBytes("keys-deflated.npz");
    const piped = execFileSync(process.execPath, [...main, "-", "--json"], { input });
    expectRatios(JSON.parse(String(piped)), EXPECTED.ratios.keys, 1e-3);

    const bad = spawnSync(process.execPath, [...main, fixturePath("bad-nan.npy")], {
      encoding: "utf8",
    });
    expect([bad.status, bad.stdout]).toEqual([2, ""]);
    expect(bad.stderr).toMatch(/^matrix-memory: .*row 7, column 2.*NaN.*\n$/);
  });
});
