import { readdirSync, readFileSync } from "node:fs";
import { fileURLToPath } from "node:url";
import { gaussianKeys } from "./gaussian-keys.ts";

/** Written by reference/key_files.py. */
const FOLDER = fileURLToPath(new URL("../fixtures/keys/", import.meta.url));

export const fixturePath = (name: string) => FOLDER + name;
export const fixtureBytes = (name: string) => new Uint8Array(readFileSync(fixturePath(name)));
export const fixture = (name: string) => new File([fixtureBytes(name)], name);
export const EXPECTED = JSON.parse(readFileSync(fixturePath("expected.json"), "utf8"));

/** Every file that holds the same twelve keys. */
export const SAME_KEYS = readdirSync(FOLDER).filter((name) => /^(keys|whole|words)-/.test(name));

export function rowsOf({ data, dim }: { data: Float32Array; dim: number }): number[][] {
  return Array.from({ length: data.length / dim }, (_, row) => [
    ...data.subarray(row * dim, (row + 1) * dim),
  ]);
}

export const keyRows = (count: number, dim: number, seed: number) =>
  rowsOf(gaussianKeys(count, dim, undefined, 1999 * seed));

export function npyBytes(header: string, data: Uint8Array = new Uint8Array()) {
  const start = Buffer.from(`\x93NUMPY\x01\0\0\0${header}\n`, "latin1");
  start.writeUInt16LE(header.length + 1, 8);
  return new Uint8Array(Buffer.concat([start, data]));
}

export function safetensorsBytes(header: object, data: Uint8Array = new Uint8Array()) {
  const json = Buffer.from(JSON.stringify(header));
  const length = Buffer.alloc(8);
  length.writeBigUInt64LE(BigInt(json.length));
  return new Uint8Array(Buffer.concat([length, json, data]));
}

export const npyHeader = (descr: string, shape: string) =>
  `{'descr': '${descr}', 'fortran_order': False, 'shape': (${shape}), }`;

export const npyOf = (shape: number[], values: ArrayLike<number>) =>
  npyBytes(npyHeader("<f4", shape.join(", ")), new Uint8Array(Float32Array.from(values).buffer));

/** Tensors of the given shapes and types, whose bytes are noise, or Gaussian numbers in F32. */
export function checkpoint(tensors: Record<string, number[] | [number[], string]>) {
  const [header, parts] = [{}, [] as Uint8Array[]];
  let end = 0;
  for (const [name, entry] of Object.entries(tensors)) {
    const [shape, dtype] = (Array.isArray(entry[0]) ? entry : [entry, "F32"]) as [number[], string];
    const data = Float32Array.from(
      keyRows(
        1,
        shape.reduce((a, b) => a * b),
        parts.length + 1,
      )[0],
    );
    const bytes = new Uint8Array(data.buffer, 0, data.length * (dtype.endsWith("32") ? 4 : 1));
    header[name] = { dtype, shape, data_offsets: [end, (end += bytes.length)] };
    parts.push(bytes);
  }
  return safetensorsBytes(header, Buffer.concat(parts));
}

/** A source of any size that is `start` and then bytes of 1, and counts what is read. */
export function hugeSource(start: Uint8Array, size: number) {
  const source = {
    size,
    bytesRead: 0,
    async read(from: number, to: number) {
      const bytes = new Uint8Array(Math.min(to, size) - from).fill(1);
      bytes.set(start.subarray(from, to));
      source.bytesRead += bytes.length;
      return bytes;
    },
  };
  return source;
}
