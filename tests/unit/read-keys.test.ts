import { zipSync } from "fflate";
import { describe, expect, test } from "vitest";
import { openKeyFile } from "../../web/formats/key-file.ts";
import { readLabels } from "../../web/formats/labels.ts";
import { readKeys } from "../../web/formats/read-keys.ts";
import { sampleRows } from "../../web/formats/sample.ts";
import { blobSource } from "../../web/formats/source.ts";
import { chooseTensor } from "../../web/formats/choose-tensors.ts";
import { loadKeys } from "../../web/formats/load-keys.ts";
import {
  EXPECTED,
  fixture,
  fixtureBytes,
  hugeSource,
  npyBytes,
  npyHeader as header,
  rowsOf,
  safetensorsBytes,
  SAME_KEYS,
} from "./key-files.ts";

const open = async (file: Blob) => chooseTensor(await openKeyFile(blobSource(file)));
const bytesOf = (array: ArrayBufferView) => new Uint8Array(array.buffer);

describe("files written by NumPy, pandas and safetensors", () => {
  test.each(SAME_KEYS)("%s", async (name) => {
    const keys = await readKeys(new Blob([fixtureBytes(name)]));
    const scale = name.startsWith("whole") ? 16 : 1;
    expect(rowsOf(keys)).toEqual(EXPECTED.keys.map((key) => key.map((x) => x * scale)));
    expect(keys.shape).toEqual([12, 4]);
    expect(keys.labels).toEqual(name.startsWith("words") ? EXPECTED.words : undefined);
  });

  test("the smallest and largest halves are exact", async () => {
    expect(rowsOf(await readKeys(fixture("halves.npy")))).toEqual(EXPECTED.halves);
  });

  test.each([
    ["cache.npy", undefined],
    ["cache-fortran.npy", undefined],
    ["model.npz", "cache"],
    ["model.safetensors", "cache"],
  ])("leading axes pick a slice of %s", async (name, tensor) => {
    for (const [layer, head] of [
      [0, 0],
      [0, 2],
      [1, 1],
    ]) {
      const keys = await readKeys(fixture(name), { tensor, slice: [layer, head] });
      expect(rowsOf(keys)).toEqual(EXPECTED.cache[layer][head]);
      expect(keys.shape).toEqual([2, 3, 10, 4]);
    }
  });

  test("keys kept as columns can be transposed", async () => {
    const keys = await readKeys(fixture("model.safetensors"), { tensor: "mlp", transpose: true });
    expect(rowsOf(keys)).toEqual(EXPECTED.keys);
  });

  test("an archive with Zip64 records is read", async () => {
    const zip = Buffer.from(fixtureBytes("keys-stored.npz"));
    const end = Buffer.from(zip.subarray(-22));
    const wide = Buffer.alloc(76);
    wide.write("PK\x06\x06");
    wide.writeBigUInt64LE(BigInt(end.readUInt32LE(12)), 40);
    wide.writeBigUInt64LE(BigInt(end.readUInt32LE(16)), 48);
    wide.write("PK\x06\x07", 56);
    wide.writeBigUInt64LE(BigInt(zip.length - 22), 64);
    const file = new Blob([zip.subarray(0, -22), wide, end.fill(255, 12, 20)]);
    expect(rowsOf(await readKeys(file))).toEqual(EXPECTED.keys);
  });
});

describe("large files", () => {
  test("only the chosen tensor of a 6 GB checkpoint is read", async () => {
    const start = safetensorsBytes({
      large: { dtype: "F32", shape: [1e6, 1500], data_offsets: [0, 6e9] },
      small: { dtype: "U8", shape: [3, 2], data_offsets: [6e9, 6e9 + 6] },
    });
    const source = hugeSource(start, start.length + 6e9 + 6);
    const keys = await loadKeys(chooseTensor(await openKeyFile(source), "small"));
    expect(rowsOf(keys)).toEqual([
      [1, 1],
      [1, 1],
      [1, 1],
    ]);
    expect(source.bytesRead).toBeLessThan(5000);
  });

  test.each(["keys-f4-little.npy", "keys-fortran.npy", "keys-values.json", "words-glove.txt"])(
    "%s is sampled past the limit, with its labels and row numbers",
    async (name) => {
      const keys = await loadKeys(await open(fixture(name)), { mostNumbers: 21, seed: 4 });
      const picked = [...sampleRows(5, 12, 4)];
      expect(rowsOf(keys)).toEqual(picked.map((row) => EXPECTED.keys[row]));
      expect([...keys.origins]).toEqual(picked);
      const words = picked.map((row) => EXPECTED.words[row]);
      expect(keys.labels).toEqual(name.startsWith("words") ? words : undefined);
      expect(keys.notes.at(-1)).toMatch(/12 keys.*random sample of 5 was read, with seed 4/);
    },
  );

  test("the limit is 2^26 numbers", async () => {
    let rows = 0;
    const fill = async (destination) => ((rows = destination.rows.length), {});
    await loadKeys({ name: "", shape: [1e6, 4096], type: "float32", notes: [], fill });
    expect(rows * 4096).toBe(2 ** 26);
  });

  test("an array that spans many reads is whole", async () => {
    const data = new Float32Array(3 * 400_000).map((_, at) => at);
    const array = npyBytes(header("<f4", "400000, 3"), bytesOf(data));
    const keys = await readKeys(new Blob([zipSync({ "a.npy": array }, { level: 1 })]));
    expect(Buffer.compare(bytesOf(keys.data), bytesOf(data))).toBe(0);
  });
});

describe("labels from a second file", () => {
  test("replace the file's own and follow a sample", async () => {
    const labels = await readLabels(
      blobSource(new Blob(["\ufeff a\r\n\r\n", "c\r\n".repeat(10), "\r\n"])),
    );
    const keys = await loadKeys(await open(fixture("words-glove.txt")), { labels });
    expect(keys.labels?.slice(0, 3)).toEqual([" a", "", "c"]);
    const sample = await loadKeys(await open(fixture("words-glove.txt")), {
      labels,
      mostNumbers: 8,
    });
    expect(sample.labels).toEqual(Array.from(sample.origins, (row) => keys.labels?.[row]));
    expect(sample.labels).toHaveLength(2);
  });

  test.each([11, 13])("must be one a key, not %i", async (count) => {
    const loading = loadKeys(await open(fixture("keys-fortran.npy")), {
      labels: { lines: Array(count).fill("a") },
    });
    await expect(loading).rejects.toThrow(`12 keys but ${count} labels`);
  });
});

describe("files that cannot be used", () => {
  test.each<[string, object, RegExp]>([
    ["bad-nan.npy", {}, /row 7, column 2 \(counting from 0\) is NaN/],
    ["bad-nan.csv", {}, /Row 9, column 4 is empty/],
    ["bad-code-page.csv", {}, /not text in UTF-8.*at "caf\ufffd.*"CSV UTF-8"/],
    ["bad-nan.json", {}, /Row 8, column 3 is "NaN"/],
    ["bad-complex.npy", {}, /complex numbers/],
    ["bad-complex.txt", {}, /Row 1, column 1 is the complex number/],
    ["bad-one-key.npy", {}, /only one key/],
    ["bad-object.npy", {}, /pickle.*never run.*numpy\.save/],
    ["bad-records.npy", {}, /type structured/],
    ["bad-pickle.bin", {}, /pickle.*never opened.*numpy\.save/],
    ["model.safetensors", {}, /3 tensors.*"cache" \[2, 3, 10, 4\], "embedding" \[12, 4\], "mlp"/],
    ["model.npz", { tensor: "keys" }, /no tensor "keys".*"embedding"/],
    ["model.safetensors", { tensor: "bias" }, /"bias" has shape \[4\].*only one key/],
    ["cache.npy", {}, /6 slices.*from 0,0 to 1,2/],
    ["cache.npy", { slice: [2, 0] }, /from 0,0 to 1,2; slice 2,0/],
    ["cache.npy", { slice: [1] }, /from 0,0 to 1,2; slice 1 /],
    ["cache.npy", { slice: "1,1" }, /slice must be an array/],
    ["keys-pandas.csv", { slice: [0] }, /no slices/],
  ])("%s with %j", async (name, options, message) => {
    await expect(readKeys(fixture(name), options)).rejects.toThrow(message);
  });

  const deflated = () => Buffer.from(zipSync({ "a.npy": fixtureBytes("keys-fortran.npy") }));
  const claiming = (zip: Buffer, size: number) => {
    zip.writeUInt32LE(size, 22);
    zip.writeUInt32LE(size, zip.lastIndexOf("PK\x01\x02") + 24);
    return zip;
  };

  test.each<[string, Uint8Array, RegExp]>([
    ["nothing", new Uint8Array(), /empty/],
    ["a cut array", fixtureBytes("keys-fortran.npy").slice(0, -1), /truncated.*384 bytes.*383/],
    ["a cut checkpoint", fixtureBytes("keys-f32.safetensors").slice(0, -1), /"keys" is truncated/],
    ["a cut archive", fixtureBytes("keys-stored.npz").slice(0, -30), /truncated/],
    ["a vast shape", npyBytes(header("<f4", "999999999999, 64")), /truncated/],
    ["no keys", npyBytes(header("<f4", "0, 64")), /empty/],
    ["too wide", npyBytes(header("|u1", "2, 5000"), new Uint8Array(1e4)), /dim is 5000.*Transpos/],
    [
      "too large",
      npyBytes(header("<f8", "2, 2"), bytesOf(Float64Array.of(1, 2, 3, 1e300))),
      /row 1, column 1.*too large/,
    ],
    ["a vast entry", claiming(deflated(), 2 ** 31), /archive is truncated, damaged.*: Invalid/],
    ["an understated entry", claiming(deflated(), 200), /damaged.*: Invalid uncompressed size/],
    [
      "a PyTorch archive",
      zipSync({ "keys/data.pkl": Uint8Array.of(128, 2) }),
      /PyTorch.*torch\.load/,
    ],
    ["a workbook", zipSync({ "xl/workbook.xml": Uint8Array.of(60) }), /Save the sheet as CSV/],
    ["noise", Uint8Array.from({ length: 999 }, (_, at) => at * 7), /not \.npy/],
  ])("%s", async (_, bytes, message) => {
    await expect(readKeys(new Blob([new Uint8Array(bytes)]))).rejects.toThrow(message);
  });

  test("an archive that inflates past 1 GiB is refused before it is inflated", async () => {
    const start = npyBytes(header("|u1", "1048576, 2048"));
    // Noise that does not compress, so that the archive is large enough for its claim.
    let state = 1;
    const noise = new Uint8Array(3e6).map(() => (state = (state * 48271) % 2147483647));
    const zip = Buffer.from(zipSync({ "a.npy": Buffer.concat([start, noise]) }, { level: 1 }));
    const file = new Blob([claiming(zip, start.length + 2 ** 31)]);
    await expect(readKeys(file)).rejects.toThrow(/"a\.npy" inflates to .* the limit is 1 GiB/);
  });

  test("a path is not a file", async () => {
    await expect(readKeys("keys.npy" as never)).rejects.toThrow(/must be a Blob/);
  });
});
