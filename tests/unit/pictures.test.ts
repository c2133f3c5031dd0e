import { describe, expect, test } from "vitest";
import { measure } from "../../web/api/measure.ts";
import { completed, published } from "../../web/engine/runtime/operation.ts";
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
  silhouettes: {
    data: outlines.flatMap((outline) => [...coverage(outline, SIDE)]),
    dim: SIDE ** 2,
  },
  target: 4,
};

const recall = (options) =>
  completed(openEngine().run("recallPictures", { ...setting, ...options }));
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
    const drag = published(
      openEngine({ signal: abort.signal }).run("recallPictures", {
        ...setting,
        seed: 9,
        memories: 2 ** 21,
      }),
    );
    expect((await drag.next()).value.reached).toBeLessThan(2 ** 21);
    abort.abort();
    await expect(drag.next()).rejects.toThrow();
    const counts = [300_000, 70_000, 200_000];
    const resumed = [];
    for (const memories of counts) resumed.push(await recall({ seed: 9, memories }));

    // Wide keys have large sums, which push the others out.
    await recall({ dim: 256, memories: 2 ** 20 });
    for (const [i, memories] of counts.entries()) {
      expect(await recall({ seed: 9, memories })).toEqual(resumed[i]);
    }
  });
});
