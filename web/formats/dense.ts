import { viewOf, type Source } from "./source.ts";
import { product, showShape, subjectOf, type Destination, type Tensor } from "./tensor.ts";
import { unusable } from "./wording.ts";

type Getter = (view: DataView, at: number, littleEndian: boolean) => number;

function float16(bits: number): number {
  const [sign, exponent, fraction] = [bits >> 15 ? -1 : 1, (bits >> 10) & 31, bits & 1023];
  if (exponent === 31) return fraction ? NaN : sign * Infinity;
  return (sign * (exponent ? (1024 + fraction) * (1 << exponent) : 2 * fraction)) / 2 ** 25;
}

const scratch = new DataView(new ArrayBuffer(4));

/** A bfloat16 is the upper half of a float32. */
function bfloat16(bits: number): number {
  scratch.setUint16(0, bits);
  return scratch.getFloat32(0);
}

const GETTERS = new Map<string, Getter>([
  ["float16", (view, at, little) => float16(view.getUint16(at, little))],
  ["bfloat16", (view, at, little) => bfloat16(view.getUint16(at, little))],
  ["float32", (view, at, little) => view.getFloat32(at, little)],
  ["float64", (view, at, little) => view.getFloat64(at, little)],
  ["int8", (view, at) => view.getInt8(at)],
  ["int16", (view, at, little) => view.getInt16(at, little)],
  ["int32", (view, at, little) => view.getInt32(at, little)],
  ["int64", (view, at, little) => Number(view.getBigInt64(at, little))],
  ["uint8", (view, at) => view.getUint8(at)],
  ["uint16", (view, at, little) => view.getUint16(at, little)],
  ["uint32", (view, at, little) => view.getUint32(at, little)],
  ["uint64", (view, at, little) => Number(view.getBigUint64(at, little))],
]);

const WINDOW_BYTES = 2 ** 21;

/** Numbers of one type. */
export interface Packing {
  name: string;
  shape: number[];
  /** NumPy's name for it, such as "float32". */
  type: string;
  littleEndian: boolean;
  /** Whether the first axis runs fastest. */
  fortranOrder: boolean;
  offset: number;
  /** From one row of a matrix to the next, if something lies between them. */
  rowBytes?: number;
}

/** The bytes that one number takes, or undefined for a type that cannot be read. */
export function bytesEach(type: string): number | undefined {
  return GETTERS.has(type) ? Number(type.replace(/\D+/, "")) / 8 : undefined;
}

function refusalOf(type: string): string {
  if (type.startsWith("complex")) return "holds complex numbers, and keys must be real.";
  if (type === "object") {
    return (
      "is a pickle of Python objects, which is never run. " +
      'Convert it in Python: numpy.save("keys.npy", numpy.stack(keys).astype("float32")).'
    );
  }
  return `has type ${type}, which cannot be read. Convert it to float32 and save it again.`;
}

/** Keys that were made one at a time and stacked have a shape such as [count, 1, dim]. */
function unbatched(shape: number[]): number[] {
  const longer = shape.filter((size) => size !== 1);
  return longer.length === 2 && shape.slice(-2).includes(1) ? longer : shape;
}

/** `contents` is called for each slice that is read, and never for a tensor that is only listed. */
export function denseTensor(packing: Packing, contents: () => Promise<Source>): Tensor {
  const { name, shape, type } = packing;
  const get = GETTERS.get(type);
  const matrix = unbatched(shape);
  const batched = `Axes of length 1 were dropped, leaving ${showShape(matrix)}.`;
  return {
    name,
    shape: matrix,
    savedShape: shape,
    type,
    notes: matrix === shape ? [] : [batched],
    ...(!get && { refusal: refusalOf(type) }),
    async fill(destination, slice) {
      if (get)
        await gather(await contents(), { ...packing, shape: matrix }, get, destination, slice);
      return {};
    },
  };
}

/** Walks a slice in the order of its bytes, so that the file is read once, a window at a time. */
async function gather(
  source: Source,
  { name, shape, type, littleEndian, fortranOrder, offset, rowBytes }: Packing,
  get: Getter,
  destination: Destination,
  slice: readonly number[],
): Promise<void> {
  const size = bytesEach(type) ?? 1;
  const strides = shape.map(
    (_, axis) => size * product(fortranOrder ? shape.slice(0, axis) : shape.slice(axis + 1)),
  );
  if (rowBytes) strides[0] = rowBytes;
  const place = (indices: readonly number[]): number =>
    indices.reduce((sum, at, axis) => sum + at * strides[axis], offset);
  const first = place(slice);
  const end = place([...slice, ...shape.slice(-2).map((length) => length - 1)]) + size;

  const { rows, columns } = destination;
  const [outer, inner] = fortranOrder ? [columns, rows] : [rows, columns];
  const outerStride = strides.at(fortranOrder ? -1 : -2) ?? 0;
  const innerStride = strides.at(fortranOrder ? -2 : -1) ?? 0;
  let [view, viewStart, viewEnd] = [viewOf(new Uint8Array()), 0, 0];
  for (let a = 0; a < outer.length; a++) {
    const start = first + outer[a] * outerStride;
    for (let b = 0; b < inner.length; b++) {
      const at = start + inner[b] * innerStride;
      if (at + size > viewEnd) {
        view = viewOf(await source.read(at, Math.min(end, at + WINDOW_BYTES)));
        [viewStart, viewEnd] = [at, at + view.byteLength];
      }
      const value = get(view, at - viewStart, littleEndian);
      if (fortranOrder ? destination.put(b, a, value) : destination.put(a, b, value)) continue;
      const [row = 0, column = 0] = fortranOrder ? [inner[b], outer[a]] : [outer[a], inner[b]];
      const within = slice.length > 0 ? `slice ${slice.join()}, ` : "";
      throw new Error(
        `${subjectOf(name)} at ${within}row ${row}, column ${column} (counting from 0) ` +
          unusable(value),
      );
    }
  }
}
