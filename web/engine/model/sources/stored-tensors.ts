/** Finds the engine's tensors in a checkpoint, and reads their rows. */
import { bytesEach } from "../../../formats/dense.ts";
import type { Entry } from "../../../formats/safetensors.ts";
import type { Source } from "../../../formats/source.ts";
import { showShape } from "../../../formats/tensor.ts";
import { quote } from "../../../formats/wording.ts";
import type { Bytes, Precision, TensorPlan } from "../receiver.ts";
import type { WeightsFile } from "./checkpoint.ts";
import type { RowRange } from "./layout.ts";
import { allocate } from "./place.ts";

const PRECISIONS = ["float32", "float16", "bfloat16"];
const HEAD = "lm_head.weight";
const COMPARED_BYTES = 2 ** 20;

type Stored = Entry & { file: WeightsFile };

/** Copies `rows` columns of a matrix that is `width` wide, from `first` on, as the rows of `into`. */
function turn(matrix: Bytes, size: number, width: number, first: number, into: Bytes): void {
  const Numbers = size === 4 ? Uint32Array : Uint16Array;
  const [from, to] = [matrix, into].map(
    ({ buffer, length }) => new Numbers(buffer, 0, length / size),
  );
  const columns = from.length / width;
  const rows = to.length / columns;
  for (let column = 0; column < columns; column += 1) {
    const start = column * width + first;
    for (let row = 0; row < rows; row += 1) to[row * columns + column] = from[start + row];
  }
}

export class StoredTensors {
  readonly #label: string;
  readonly #all: Map<string, Stored>;
  readonly #sourceOf: (file: WeightsFile) => Source;
  #room = allocate(0);
  /** The last transposed matrix, whose every stored row holds a number of each of ours. */
  #whole: { name: string; bytes: Bytes } = { name: "", bytes: allocate(0) };

  constructor(label: string, files: WeightsFile[], sourceOf: (file: WeightsFile) => Source) {
    this.#label = label;
    this.#sourceOf = sourceOf;
    this.#all = new Map(
      files.flatMap((file) => file.entries.map((entry) => [entry.name, { ...entry, file }])),
    );
  }

  /** Refuses a tensor that is missing, or of another shape or type. The embedding is first. */
  check(plan: TensorPlan[]): void {
    const [{ origin }, head] = [plan[0], this.#all.get(HEAD)];
    const isTied = !plan.some(({ name }) => name === HEAD);
    // Of two tied tensors, either may be the one that was saved.
    if (head && isTied && !this.#named(origin.name)) this.#all.set(origin.name, head);
    for (const tensor of plan) this.#find(tensor);
  }

  /** A model that was saved without its head lacks the first part of each name. */
  #named(name: string): Stored | undefined {
    return this.#all.get(name) ?? this.#all.get(name.replace(/^\w+\./, ""));
  }

  #find({ origin: { name, transposed, parts }, rows, columns, floats }: TensorPlan): Stored {
    const stored = this.#named(name);
    if (!stored)
      throw new Error(`The checkpoint from ${this.#label} has no tensor ${quote(name, 120)}.`);
    const subject = `Tensor ${quote(stored.name, 120)} from ${this.#label}`;
    const matrix = transposed ? [columns, parts * rows] : [parts * rows, columns];
    const shape = floats ? [parts * columns] : matrix;
    if (stored.shape.join() !== shape.join()) {
      throw new Error(
        `${subject} has shape ${showShape(stored.shape)}, but config.json calls for ${showShape(shape)}.`,
      );
    }
    if (PRECISIONS.includes(stored.type)) return stored;
    throw new Error(`${subject} holds ${stored.type}. It must be one of ${PRECISIONS.join(", ")}.`);
  }

  /** The bytes are good until the next call. */
  async rows({ tensor, firstRow, rows }: RowRange): Promise<[Precision, Bytes]> {
    const { name, file, type, begin, end } = this.#find(tensor);
    const { part, parts, transposed } = tensor.origin;
    const size = bytesEach(type) ?? 0;
    const [first, rowBytes] = [part * tensor.rows + firstRow, size * tensor.columns];
    if (this.#room.length < rows * rowBytes) this.#room = allocate(rows * rowBytes);
    const into = this.#room.subarray(0, rows * rowBytes);
    if (!transposed) {
      const start = begin + first * rowBytes;
      await this.#sourceOf(file).read(start, start + into.length, into);
      return [type as Precision, into];
    }
    if (this.#whole.name !== name) {
      const { buffer } = this.#whole.bytes;
      const room = buffer.byteLength < end - begin ? allocate(end - begin).buffer : buffer;
      this.#whole = { name, bytes: new Uint8Array(room, 0, end - begin) };
      await this.#sourceOf(file).read(begin, end, this.#whole.bytes);
    }
    turn(this.#whole.bytes, size, parts * tensor.rows, first, into);
    return [type as Precision, into];
  }

  /** Whether it holds an unembedding that is more than a copy of its embedding. */
  async hasOwnHead(embedding: TensorPlan): Promise<boolean> {
    const [head, own] = [this.#all.get(HEAD), this.#find(embedding)];
    if (!head || head === own) return false;
    const size = own.end - own.begin;
    if (head.type !== own.type || head.end - head.begin !== size) return true;
    for (let at = 0; at < size; at += COMPARED_BYTES) {
      const read = ({ file, begin, end }: Stored): Promise<Uint8Array> =>
        this.#sourceOf(file).read(begin + at, Math.min(end, begin + at + COMPARED_BYTES));
      const [a, b] = [await read(head), await read(own)];
      if (a.some((byte, i) => byte !== b[i])) return true;
    }
    return false;
  }
}
