/**
 * The files of nearest-neighbour benchmarks. In .fvecs each row starts with its dim, and .fbin starts
 * with the count and the dim. Only the name tells their relatives, which hold whole numbers.
 */
import { bytesEach, denseTensor } from "./dense.ts";
import { viewOf, type Source } from "./source.ts";
import type { KeyFile } from "./tensor.ts";
import { counted } from "./wording.ts";

const TYPES: Record<string, string> = {
  f: "float32",
  i: "int32",
  b: "uint8",
  u8: "uint8",
  i8: "int8",
};

/** Gives undefined for a file that is neither named so nor of the length that its start implies. */
export async function openVecs(source: Source, name: string): Promise<KeyFile | undefined> {
  const [, letter = "f", named] = /\.(f|i|b(?=v)|u8|i8)(vecs|bin)$/.exec(name.toLowerCase()) ?? [];
  const [type, start] = [TYPES[letter], await source.read(0, 8)];
  if (start.length < 8) return undefined;
  const [first, second] = [0, 4].map((at) => viewOf(start).getUint32(at, true));
  const each = bytesEach(type) ?? 4;
  const rowBytes = 4 + first * each;
  const isBin = source.size === 8 + first * second * each && named !== "vecs";
  const isVecs =
    first > 0 &&
    source.size % rowBytes === 0 &&
    viewOf(await source.read(source.size - rowBytes, source.size)).getUint32(0, true) === first;
  if (isBin || isVecs) {
    const layout = isBin
      ? { shape: [first, second], offset: 8 }
      : { shape: [source.size / rowBytes, first], offset: 4, rowBytes };
    const packing = { name: "", type, littleEndian: true, fortranOrder: false, ...layout };
    const tensors = [denseTensor(packing, () => Promise.resolve(source))];
    return { format: `.${letter}${isBin ? "bin" : "vecs"}`, tensors };
  }
  if (!named || !start.includes(0)) return undefined;
  const rows = named === "bin" ? `${counted(first, "row")} of ${second}` : `whole rows of ${first}`;
  throw new Error(
    `This .${letter}${named} file is truncated or damaged: ${counted(source.size, "byte")} do not make ${rows} numbers.`,
  );
}
