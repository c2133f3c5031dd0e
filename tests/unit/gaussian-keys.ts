import type { Keys } from "../../web/engine/keys/report.ts";

/** The same Gaussian rows on every call, from a generator that owes nothing to the engine's. */
export function gaussianKeys(
  count: number,
  dim: number,
  scale?: (column: number) => number,
  state = 1,
): Keys {
  const uniform = () => (state = (state * 48_271) % 2_147_483_647) / 2_147_483_647;
  const data = new Float32Array(count * dim);
  for (let i = 0; i < data.length; i++) {
    const normal = Math.sqrt(-2 * Math.log(uniform())) * Math.cos(2 * Math.PI * uniform());
    data[i] = normal * (scale?.(i % dim) ?? 1);
  }
  return { data, dim };
}
