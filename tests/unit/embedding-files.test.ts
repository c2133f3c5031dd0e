/** Files that NumPy 2, pandas and safetensors wrote from the same 40 random keys of dim 16. */
import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { expect, test } from "vitest";
import { analyze, readKeys } from "../../web/api/index.ts";
import { command } from "./analyze-program.ts";
import { rowsOf } from "./key-files.ts";

const FOLDER = fileURLToPath(new URL("../fixtures/embeddings/", import.meta.url));
const read = (name: string, options = {}) =>
  readKeys(new File([readFileSync(FOLDER + name)], name), options);
const TRUE = rowsOf(await read("clean.npy"));

/** Each file's second label, and what its notes must say. */
const READABLE: Record<string, [string | RegExp | undefined, RegExp?]> = {
  "float-label-column.csv": [/^\d\.0$/, /Column 17 \("label"\) was left out/],
  "float-id-column.csv": ["101.0", /Column 1 \("id"\) was left out/],
  "score-column.csv": ["note ba", /Left out: column 2 \("score"\)/],
  "count-column.csv": ["note ba", /Left out: column 2 \("n_tokens"\)/],
  "token-ids-beside-embedding.csv": ["note ba", /Left out: column 2 \("input_ids"\)/],
  "markdown-headings.csv": ["# note ba"],
  "printed-arrays.csv": ["note ba"],
  "ten-line-texts.csv": [/^(note ba says line \d here\n){9}note ba says line 9 here$/],
  "numpy2-lists.csv": ["note ba"],
  "hash-word.vec": ["#1.5"],
  "embeddings.jsonl": ["note ba"],
  "api-reply.json": [undefined, /The key is column \d \("data\.embedding"\)/],
  "embeddings.parquet": ["note ba"],
  "keys.csv.gz": [undefined],
  "vectors.tsv": [undefined],
  "first-rows.vec": ["note_ba", /promises 2,000,000 keys, but the file holds only 40/],
  "batch-of-one.npy": [undefined],
};

const REFUSED: Record<string, RegExp> = {
  "unnamed-class-column.csv":
    /Column 17 may not be.*--columns.*1-16 leaves it out, and 1-17 keeps it/,
  "fp8-with-scales.safetensors": /quantised to F8_E4M3.*holds (".*" \[.*\].*){2}/,
  "shortened-arrays.csv": /NumPy.* left them out when the file was saved.*numpy\.save/,
};

test("every file has a test", () => {
  const others = ["clean.npy", "metadata.tsv", "one-empty-head.npy"];
  const tested = [...Object.keys(READABLE), ...Object.keys(REFUSED), ...others];
  expect(readdirSync(FOLDER).sort()).toEqual(tested.sort());
});

test("the true keys have NumPy's effective dimension", async () => {
  const report = await analyze(await read("clean.npy"));
  expect([report.count, report.dim, report.dominant]).toEqual([40, 16, null]);
  expect(report.effectiveDim).toBeCloseTo(16.34, 2);
});

test.each(Object.entries(READABLE))("%s gives the true keys", async (name, [label, note]) => {
  const keys = await read(name);
  expect(rowsOf(keys)).toEqual(TRUE);
  expect(keys.labels?.[1]).toEqual(label instanceof RegExp ? expect.stringMatching(label) : label);
  if (note) expect(keys.notes.join(" ")).toMatch(note);
});

test.each(Object.entries(REFUSED))("%s is refused", async (name, message) => {
  await expect(read(name)).rejects.toThrow(message);
});

test("both answers to the question about an unnamed column work", async () => {
  const name = "unnamed-class-column.csv";
  expect(rowsOf(await read(name, { columns: "1-16" }))).toEqual(TRUE);
  expect(rowsOf(await read(name, { labelColumn: 17 }))).toEqual(TRUE);
  const { out } = await command(FOLDER + name, "--columns", "1-17");
  expect(out).toMatch(/^Warning: One coordinate, column 17, holds \d\d% [^]*40 keys of dim 17/);
});

test("TensorBoard's metadata labels the keys by its first column", async () => {
  const { out } = await command(`${FOLDER}vectors.tsv`, "--labels", `${FOLDER}metadata.tsv`);
  const { first, second } = (await analyze(await read("clean.npy"))).closestPairs[0];
  const { labels = [] } = await read("first-rows.vec");
  expect(out).toContain("Effective dimension 16.3");
  expect(out).toMatch(new RegExp(`closest pairs.*\\n${labels[first]} +${labels[second]} `));
});

test("an empty head is marked, and the others are measured", async () => {
  const name = "one-empty-head.npy";
  const reports = JSON.parse((await command(FOLDER + name, "--json")).out);
  for (const at of [0, 2]) {
    const alone = await analyze(await read(name, { slice: [at] }));
    expect(reports[at]).toEqual({ slice: [at], ...alone });
  }
  expect(reports[1]).toMatchObject({ slice: [1], empty: true });
  expect((await command(FOLDER + name)).out).toMatch(/^ *0 +40 .*\n *1 +empty .*\n *2 +40 /m);
});
