/** Which rows of which tensors each shard holds. It follows from the manifest alone. */
import type { Fine, Receiver, TensorPlan } from "../receiver.ts";
import { SHARD_BYTES, type Manifest } from "./manifest.ts";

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

/** Version 1 gave a second byte to these matrices or to none. Only its shards' sizes say which. */
const VERSION_1_FINE: Fine = {
  tensors: [
    ...[2, 9, 11, 28, 29].map((layer) => `model.layers.${layer}.mlp.down_proj`),
    ...["gate", "up"].map((part) => `model.layers.29.mlp.${part}_proj`),
  ],
  columns: [],
};

/** Which of a packed model's weights have a second byte. Refuses shards that do not fit. */
export async function fineOf(manifest: Manifest, receiver: Receiver): Promise<Fine | undefined> {
  const { name, config, shards } = manifest;
  const sizes = (list: { bytes: number }[]): string => list.map(({ bytes }) => bytes).join();
  for (const fine of manifest.fine ? [manifest.fine] : [undefined, VERSION_1_FINE]) {
    if (sizes(layOut(await receiver.plan(config, fine))) === sizes(shards)) return fine;
  }
  throw new Error(
    `The shards of ${name} are not of the sizes that its configuration calls for. Pack it again.`,
  );
}
