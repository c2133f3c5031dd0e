import { describe, expect, test } from "vitest";
import { measure } from "../../web/api/measure.ts";
import { recallPictures } from "../../web/engine/experiments/pictures.ts";
import { Cache } from "../../web/engine/runtime/cache.ts";
import { finished } from "../../web/engine/runtime/flow.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { coverage } from "../../web/figures/picture-recall/coverage.ts";
import { PICTURES } from "../../web/figures/picture-recall/pictures.ts";

const SIDE = 32;
const outlines = Object.values(PICTURES);
const stores = ["outer-product", "least-squares", "relu2", "softmax"];
const setting = {
  stores,
  dim: 64,
  seed: 3,
  silhouettes: Float32Array.from(outlines.flatMap((outline) => [...coverage(outline, SIDE)])),
  pictures: outlines.length,
  target: 4,
};

const recall = (options) => finished(recallPictures(openEngine(), { ...setting, ...options }));
const area = (outline, side) => coverage(outline, side).reduce((a, b) => a + b) / side ** 2;

describe("silhouettes", () => {
  test("a hole is left out, and a curve encloses its true area", () => {
    expect(area("M10 10L90 10L90 90L10 90ZM30 30L70 30L70 70L30 70Z", 10)).toBe(0.48);
    // A parabola fills two thirds of the box around it.
    expect(area("M0 100Q50 0 100 100Z", 200)).toBeCloseTo(1 / 3, 2);
  });

  test("every picture is bold, and unlike the others", () => {
    const masks = outlines.map((outline) => coverage(outline, SIDE));
    for (const [i, outline] of outlines.entries()) {
      expect(area(outline, SIDE)).toBeGreaterThan(0.15);
      for (const other of masks.slice(0, i)) {
        const different = masks[i].filter((pixel, at) => pixel !== other[at]).length;
        expect(different / SIDE ** 2).toBeGreaterThan(0.15);
      }
    }
  });
});

describe("recalling a picture", () => {
  test.each([2, 65, 300, 2 ** 14, 40_001, 2 ** 17, 150_000])(
    "with %i memories has the ratios of measure",
    async (memories) => {
      const { reached, answers } = await recall({ memories });
      const points = await measure({ stores, dim: 64, seed: 3, memories: [memories], queries: 1 });
      expect(reached).toBe(memories);
      for (const [i, { ratio }] of points.entries()) {
        expect(Math.abs(answers[i].ratio - ratio)).toBeLessThanOrEqual(1e-4 * ratio);
      }
    },
  );

  test("gives the same bits after an abandoned drag as from cold", async () => {
    const abort = new AbortController();
    const drag = recallPictures(openEngine({ signal: abort.signal }), {
      ...setting,
      seed: 9,
      memories: 2 ** 21,
    });
    expect((await drag.next()).value.reached).toBeLessThan(2 ** 21);
    abort.abort();
    await expect(drag.next()).rejects.toThrow();
    const counts = [70_000, 300_000, 200_000];
    const resumed = [];
    for (const memories of counts) resumed.push(await recall({ seed: 9, memories }));

    for (const [i, memories] of counts.entries()) {
      // This pushes the kept sums out.
      new Cache().set("ballast", new Uint8Array(2 ** 24));
      expect(await recall({ seed: 9, memories })).toEqual(resumed[i]);
    }
  });
});
