/** The model's weight products alone, in single precision, on onnxruntime-web. */
import { timed, type Runtime } from "./job.ts";

const RUNTIME = "/peers/node_modules/onnxruntime-web/dist/ort.wasm.min.mjs";

export async function openProducts(): Promise<Runtime> {
  const ort = await import(/* @vite-ignore */ RUNTIME);
  ort.env.wasm.numThreads = 1;
  const session = await ort.InferenceSession.create("/peers/products.onnx");
  const { widths, total } = await (await fetch("/peers/products.json")).json();
  return {
    async run({ read }) {
      const ones = (width: number) =>
        new ort.Tensor(new Float32Array(read * width).fill(1), [read, width]);
      const inputs = { stream: ones(widths.stream), units: ones(widths.units) };
      let rows: Float32Array;
      const time = await timed(async () => (rows = (await session.run(inputs)).rows.data));
      const found = rows.reduce((sum, value) => sum + Math.abs(value), 0);
      if (!(Math.abs(found / total - 1) < 1e-4)) {
        throw new Error(`The products add up to ${found}, where NumPy has ${total}`);
      }
      return { read: time, generate: NaN };
    },
  };
}
