/** Binary embeddings, saved eight coordinates to a byte, as by numpy.packbits. */
import { upTo } from "./sample.ts";
import type { Tensor } from "./tensor.ts";

const FEWEST_BYTES = 128;
const MOST_BYTES_SEEN = 2 ** 16;

export const BYTES_OR_BITS =
  "These whole numbers are spread evenly over a byte's range, as packed bits are. Are they bytes, " +
  "one for each coordinate (--no-packed-bits), or eight packed bits (--packed-bits)?";

/** Quantised numbers crowd the middle of their range, and pixels and counts its ends. */
export function looksPacked(data: Float32Array): boolean {
  const seen = data.subarray(0, MOST_BYTES_SEEN);
  const least = seen.some((value) => value < 0) ? -128 : 0;
  const eighths = new Array<number>(8).fill(0);
  for (const value of seen) {
    if (!Number.isInteger(value) || value < least || value > least + 255) return false;
    eighths[(value - least) >> 5]++;
  }
  return seen.length >= FEWEST_BYTES && Math.min(...eighths) > seen.length / 16;
}

/** Each bit becomes 1 or −1, the highest first. */
export function asBits(tensor: Tensor): Tensor {
  const width = tensor.shape.at(-1) ?? 0;
  return {
    ...tensor,
    shape: tensor.shape.with(-1, 8 * width),
    savedShape: tensor.savedShape ?? tensor.shape,
    notes: [...tensor.notes, "Each number was read as eight packed bits, of 1 or −1."],
    columnName: undefined,
    async fill(destination, slice) {
      const bytes = new Int16Array(destination.rows.length * width);
      const put = (i: number, j: number, byte: number): boolean => {
        if (!Number.isInteger(byte) || byte < -128 || byte > 255)
          throw new Error(`Packed bits are whole numbers that fit in a byte, and ${byte} is not.`);
        bytes[i * width + j] = byte;
        return true;
      };
      const filled = await tensor.fill({ ...destination, columns: upTo(width), put }, slice);
      // Sentence Transformers and Cohere make a signed byte by subtracting 128.
      const offset = tensor.type === "int8" || bytes.some((byte) => byte < 0) ? 128 : 0;
      bytes.forEach((byte, at) => {
        const [i, j] = [Math.floor(at / width), 8 * (at % width)];
        for (let bit = 0; bit < 8; bit++)
          destination.put(i, j + bit, (byte + offset) & (128 >> bit) ? 1 : -1);
      });
      return { ...filled, columnLabels: undefined };
    },
  };
}
