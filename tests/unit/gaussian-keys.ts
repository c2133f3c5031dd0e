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

/** Turns some late keys toward early ones, to similarities that rise from 0.9. Gives their rows. */
export function plantPairs({ data, dim }: Keys, planted: number): number[][] {
  const row = (at: number) => data.subarray(at * dim, (at + 1) * dim);
  const unit = (vector: Float32Array) =>
    ((length) => vector.map((x) => x / length))(Math.hypot(...vector));
  return Array.from({ length: planted }, (_, pair) => {
    const [first, second] = [7 * pair, data.length / dim - 1 - 11 * pair];
    const [key, other] = [unit(row(first)), row(second)];
    const along = key.reduce((sum, x, at) => sum + x * other[at], 0);
    const across = unit(other.map((x, at) => x - along * key[at]));
    const cosine = 0.9 + (0.1 * pair) / planted;
    other.set(key.map((x, at) => cosine * x + Math.sqrt(1 - cosine ** 2) * across[at]));
    return [first, second];
  });
}
