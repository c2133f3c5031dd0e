/** Which rows of which tensors each shard holds. It follows from the configuration alone. */
import type { TensorPlan } from "../receiver.ts";
import { SHARD_BYTES } from "./manifest.ts";

/** The engine gets at most this many numbers a call, so that its copy of them stays small. */
const PIECE_NUMBERS = 2 ** 18;

/** Whole rows of one tensor. */
export interface RowRange {
  tensor: TensorPlan;
  firstRow: number;
  rows: number;
  /** Where they start in the shard. */
  offset: number;
}

export interface Shard {
  bytes: number;
  pieces: RowRange[];
}

/** Tensors go in order of name, as in a safetensors file, which is therefore read in one pass. */
export function layOut(plan: TensorPlan[]): Shard[] {
  const shards: Shard[] = [{ bytes: 0, pieces: [] }];
  for (const tensor of [...plan].sort((a, b) => (a.name < b.name ? -1 : 1))) {
    const { rowBytes, columns } = tensor;
    if (rowBytes > SHARD_BYTES) throw new Error(`A row of ${tensor.name} does not fit in a shard.`);
    for (let firstRow = 0; firstRow < tensor.rows;) {
      const shard = shards[shards.length - 1];
      const room = Math.floor((SHARD_BYTES - shard.bytes) / rowBytes);
      if (room === 0) {
        shards.push({ bytes: 0, pieces: [] });
        continue;
      }
      const rows = Math.min(room, tensor.rows - firstRow, Math.ceil(PIECE_NUMBERS / columns));
      shard.pieces.push({ tensor, firstRow, rows, offset: shard.bytes });
      shard.bytes += rows * rowBytes;
      firstRow += rows;
    }
  }
  return shards;
}
