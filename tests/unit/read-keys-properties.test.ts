import fc from "fast-check";
import { zipSync } from "fflate";
import Papa from "papaparse";
import { describe, expect, test } from "vitest";
import { readKeys } from "../../web/formats/read-keys.ts";
import { fixtureBytes, npyBytes, rowsOf, safetensorsBytes } from "./key-files.ts";

const RUNS = { seed: 7, numRuns: 150 };

const matrices = (cell: fc.Arbitrary<number>) =>
  fc
    .integer({ min: 2, max: 6 })
    .chain((dim) =>
      fc.array(fc.array(cell, { minLength: dim, maxLength: dim }), { minLength: 3, maxLength: 12 }),
    );
const anyFloats = matrices(fc.float({ noNaN: true, noDefaultInfinity: true }).map((x) => x + 0));
/** Odd sixteenths: a whole number could honestly be an index or a header. */
const fractions = matrices(fc.integer({ min: -9999, max: 9999 }).map((n) => (2 * n + 1) / 16));
const columnsOf = (rows: number[][]) => rows[0].map((_, column) => rows.map((row) => row[column]));

function packed(values: number[], size: number, little: boolean) {
  const view = new DataView(new ArrayBuffer(values.length * size));
  values.forEach((x, at) => view[size === 4 ? "setFloat32" : "setFloat64"](at * size, x, little));
  return new Uint8Array(view.buffer);
}

/** The keys, or null after a refusal in words. An error from the runtime would be a crash. */
async function attempt(bytes: BlobPart) {
  try {
    return await readKeys(new Blob([bytes]));
  } catch (error) {
    expect(error.constructor, error.stack).toBe(Error);
    expect(error.message).toMatch(/^[A-Z"].*\.$/);
    return null;
  }
}

describe("round trips", () => {
  test(".npy and .npz, in any order of bytes and axes", async () => {
    const options = fc.record({
      size: fc.constantFrom(4, 8),
      little: fc.boolean(),
      fortran: fc.boolean(),
      transpose: fc.boolean(),
      level: fc.constantFrom(undefined, 0 as const, 6 as const),
    });
    const property = fc.asyncProperty(anyFloats, options, async (rows, how) => {
      const array = npyBytes(
        `{"shape": (${rows.length}L, ${rows[0].length}L), "descr": "${how.little ? "<" : ">"}f${how.size}", ` +
          `"fortran_order": ${how.fortran ? "True" : "False"}}`,
        packed((how.fortran ? columnsOf(rows) : rows).flat(), how.size, how.little),
      );
      const bytes =
        how.level === undefined ? array : zipSync({ "k.npy": array }, { level: how.level });
      const keys = await readKeys(new Blob([bytes]), { transpose: how.transpose });
      expect(rowsOf(keys)).toEqual(how.transpose ? columnsOf(rows) : rows);
    });
    await fc.assert(property, RUNS);
  });

  test(".safetensors, with any name and at any offset", async () => {
    const names = fc.string({ unit: "grapheme" }).map((name) => `k${name}`);
    const property = fc.asyncProperty(anyFloats, names, fc.nat(300), async (rows, name, gap) => {
      const data = Buffer.concat([Buffer.alloc(gap), packed(rows.flat(), 4, true)]);
      const header = {
        [name]: {
          dtype: "F32",
          shape: [rows.length, rows[0].length],
          data_offsets: [gap, data.length],
        },
        mask: { dtype: "BOOL", shape: [gap], data_offsets: [0, gap] },
      };
      const keys = await readKeys(new Blob([safetensorsBytes(header, data)]), { tensor: name });
      expect(rowsOf(keys)).toEqual(rows);
    });
    await fc.assert(property, RUNS);
  });

  test("JSON", async () => {
    const property = fc.asyncProperty(anyFloats, fc.nat(2), async (rows, indent) => {
      expect(rowsOf(await readKeys(new Blob([JSON.stringify(rows, null, indent)])))).toEqual(rows);
    });
    await fc.assert(property, RUNS);
  });

  test("CSV and TSV in any dialect", async () => {
    const dialects = fc.record({
      delimiter: fc.constantFrom(",", ";", "\t"),
      newline: fc.constantFrom("\n", "\r\n", "\r"),
      encoding: fc.constantFrom("utf8" as const, "utf16le" as const),
      mark: fc.constantFrom(".", ","),
      title: fc.boolean(),
      header: fc.boolean(),
      index: fc.boolean(),
      word: fc.option(fc.string({ unit: fc.constantFrom(...'a7 ,;"#é猫\n'), maxLength: 5 })),
    });
    const property = fc.asyncProperty(fractions, dialects, async (rows, how) => {
      const labels = how.word === null ? undefined : rows.map((_, row) => `w${how.word}${row}`);
      const lead = (index: unknown, label: unknown) => [
        ...(how.index ? [index] : []),
        ...(labels ? [label] : []),
      ];
      const table = [
        ...(how.title ? [["My keys"], []] : []),
        ...(how.header ? [[...lead("", "word"), ...rows[0].keys()]] : []),
        ...rows.map((key, row) => [
          ...lead(row, labels?.[row]),
          ...key.map((x) => String(x).replace(".", how.mark)),
        ]),
      ];
      const text = Papa.unparse(table, { delimiter: how.delimiter, newline: how.newline });
      const keys = await readKeys(new Blob([Buffer.from(`\ufeff${text}`, how.encoding)]));
      expect([rowsOf(keys), keys.labels]).toEqual([rows, labels]);
    });
    await fc.assert(property, { ...RUNS, numRuns: 400 });
  });

  test("GloVe and word2vec, with awkward words", async () => {
    const awkward = fc.constantFrom(",", '"', "#", ";", "|", "2010", "nan", "1,000", "[", "{", "é");
    const words = fc.array(awkward, { minLength: 12, maxLength: 12 });
    const property = fc.asyncProperty(fractions, words, fc.boolean(), async (rows, some, count) => {
      const labels = rows.map((_, row) => (row % 3 === 2 ? "the" : some[row]));
      // With no count line, words that mostly look like numbers are ambiguous.
      fc.pre(count || labels.filter((label) => label === "1,000").length < rows.length / 2);
      const lines = rows.map((key, row) => [labels[row], ...key].join(" "));
      if (count) lines.unshift(`${rows.length} ${rows[0].length}`);
      const keys = await readKeys(new Blob([lines.join("\n")]));
      expect([rowsOf(keys), keys.labels]).toEqual([rows, labels]);
    });
    await fc.assert(property, RUNS);
  });
});

describe("damaged files", () => {
  const BINARY = [
    "keys-f2-big.npy",
    "keys-stored.npz",
    "keys-deflated.npz",
    "keys-f16.safetensors",
  ];
  const TEXT = ["keys-values.json", "words-pandas.csv", "keys-german.csv", "words-fasttext.vec"];

  test.each([...BINARY, "keys-values.json"])("%s is refused wherever it is cut", async (name) => {
    const bytes = fixtureBytes(name);
    for (let length = 0; length < bytes.length; length++) {
      expect(await attempt(bytes.slice(0, length)), `${length} bytes`).toBeNull();
    }
  });

  test.each([...BINARY, ...TEXT])(
    "one changed byte of %s spoils no more than itself",
    async (name) => {
      const bytes = fixtureBytes(name);
      const clean = await readKeys(new Blob([bytes]));
      const property = fc.asyncProperty(fc.nat(bytes.length - 1), fc.nat(255), async (at, byte) => {
        const changed = bytes.with(at, byte);
        const keys = await attempt(changed);
        // A changed byte order describes another valid file.
        if (!keys || (name.endsWith(".npy") && bytes[at] === 62 && byte === 60)) return;
        if (keys.data.length !== clean.data.length) {
          // Only in text can a byte turn a row into a comment, and the notes must then say so.
          expect(TEXT).toContain(name);
          expect([keys.dim, keys.data.length]).toEqual([4, 44]);
          expect(keys.notes.join()).toMatch(/Skipped/);
          return;
        }
        // A changed header may renumber the columns, and the notes then say so.
        const moved = /order of their numbers/.test(keys.notes.join());
        const [found, whole] = [keys, clean].map(({ data }) => (moved ? data.toSorted() : data));
        const differing = found.filter((value, index) => value !== whole[index]).length;
        expect(keys.dim).toBe(clean.dim);
        expect(differing).toBeLessThanOrEqual(name.endsWith(".npz") ? 0 : 1);
      });
      await fc.assert(property, { ...RUNS, numRuns: 300 });
    },
  );

  test("splicing any bytes into any file gives finite keys or a refusal", async () => {
    const names = fc.constantFrom(...BINARY, ...TEXT, "words-utf16.tsv", "words-lists.csv");
    const splices = fc.tuple(fc.nat(600), fc.nat(12), fc.uint8Array({ maxLength: 12 }));
    const property = fc.asyncProperty(names, splices, async (name, [at, removed, added]) => {
      const bytes = [...fixtureBytes(name)].toSpliced(at, removed, ...added);
      const keys = await attempt(new Uint8Array(bytes));
      if (!keys) return;
      expect(keys.data.length).toBe(keys.shape[0] * keys.dim);
      expect(keys.data.every(Number.isFinite)).toBe(true);
    });
    await fc.assert(property, { ...RUNS, numRuns: 500 });
  });
});
