/** One job's access to an upload's keys. What earlier jobs have read is not read again. */
import type { LoadedKeys } from "../../formats/load-keys.ts";
import { matricesOf, matrixCount, type Matrix, type Opened } from "../../formats/opening.ts";
import { faultOfShape, sliceAxes } from "../../formats/tensor.ts";
import { glimpseOf, openUpload, type Upload } from "./upload.ts";

/** A longer table of slices would stall the page. */
export const MOST_SLICES = 2048;

/** What was read, without the numbers. */
export interface Reading extends Omit<LoadedKeys, "data" | "dim"> {
  format: string;
  tensor: string;
  type: string;
  shape: number[];
  slice: number[];
  /** Over all the tensors that a pattern fits. */
  sliceCount: number;
  tensorCount: number;
  seed: number;
  warnings: string[];
  coordinateNames: (string | undefined)[];
}

const readings = new WeakMap<Upload, Reading>();
/** Hands the numbers from the job that tries a file to the one that shows it, without keeping them. */
const loaded = new WeakMap<Reading, WeakRef<LoadedKeys>>();

export class Reader {
  readonly #upload: Upload;
  readonly #seed: number;
  readonly #open: () => Promise<Opened>;
  #keys: LoadedKeys | undefined;

  constructor(
    upload: Upload,
    seed: number,
    signal: AbortSignal,
    progress: (share: number) => void,
  ) {
    let opened: Promise<Opened> | undefined;
    [this.#upload, this.#seed] = [upload, seed];
    this.#open = (): Promise<Opened> => (opened ??= openUpload(upload, seed, signal, progress));
  }

  /** Every slice of every chosen tensor, or none if they are too many to list. */
  async matrices(): Promise<Matrix[]> {
    const { tensors } = await this.#open();
    const all = { transpose: this.#upload.transpose };
    return matrixCount(tensors, all) > MOST_SLICES ? [] : matricesOf(tensors, all, MOST_SLICES);
  }

  async load(matrix: Matrix): Promise<LoadedKeys> {
    return await (await this.#open()).load(matrix);
  }

  /** The matrix that the reader chose, or else each in turn until the caller finds one to chart. */
  async *candidates(): AsyncGenerator<Reading> {
    const known = readings.get(this.#upload);
    if (known && (!known.sampled || known.seed === this.#seed)) yield known;
    const { member, slice, transpose } = this.#upload;
    const { tensors } = await this.#open();
    const tensor =
      tensors.find(({ name }) => name === member) ??
      tensors.find((one) => !faultOfShape(one, transpose)) ??
      tensors[0];
    const listed = slice || member ? [] : (await this.matrices()).filter(({ fault }) => !fault);
    const first = { tensor, slice: slice ?? sliceAxes(tensor).map(() => 0) };
    for (const matrix of listed.length > 0 ? listed : [first]) yield await this.#read(matrix);
  }

  /** The numbers of the latest candidate. */
  async keys(reading: Reading): Promise<LoadedKeys> {
    this.#keys = loaded.get(reading)?.deref();
    if (this.#keys) return this.#keys;
    const { tensors } = await this.#open();
    const tensor = tensors.find(({ name }) => name === reading.tensor) ?? tensors[0];
    this.#keys = await this.load({ tensor, slice: reading.slice });
    loaded.set(reading, new WeakRef(this.#keys));
    return this.#keys;
  }

  async #read(matrix: Matrix): Promise<Reading> {
    const opened = await this.#open();
    const { tensor } = matrix;
    this.#keys = await opened.load(matrix);
    const { data, dim, ...about } = this.#keys;
    const reading = {
      ...about,
      format: opened.file.format,
      tensor: tensor.name,
      type: tensor.type,
      shape: tensor.savedShape ?? tensor.shape,
      slice: [...matrix.slice],
      sliceCount: matrixCount(opened.tensors, { transpose: this.#upload.transpose }),
      tensorCount: opened.tensors.length,
      seed: this.#seed,
      warnings: opened.warnings(tensor),
      coordinateNames: Array.from({ length: dim }, (_, at) => opened.coordinateName(tensor, at)),
    };
    glimpseOf(this.#upload).read = 1;
    readings.set(this.#upload, reading);
    loaded.set(reading, new WeakRef(this.#keys));
    return reading;
  }
}
