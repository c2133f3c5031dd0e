/** How the engine's time and memory grow with keys, stores and workers. */
import { STORES } from "#generated/catalogue.ts";
import { interleave, ms, openPage, timesAsLong, type Row } from "./harness.ts";
import { MILLION_KEYS } from "./keys/job.ts";

const CURVE = { dim: 64, memories: Array.from({ length: 21 }, (_, i) => 2 ** (i + 1)) };
const GATED = STORES.filter(({ gate }) => gate).map(({ name }) => name);

export default async function* (): AsyncGenerator<Row> {
  const page = await openPage(new URL("keys/page.ts", import.meta.url));
  const keys = (power: number) => () => page.time("engineRatio", { dim: 64, memories: 2 ** power });
  const curves = (stores: string[]) => () => page.time("measure", { ...CURVE, stores, workers: 1 });
  try {
    // These come first, while the page has only one worker whose heap could be meant.
    for (const power of [21, 24]) {
      await keys(power)();
      const megabytes = (await page.call("heapBytes")) / 2 ** 20;
      yield { work: `A worker's heap after 2^${power} keys`, result: `${megabytes.toFixed(1)} MB` };
    }
    const sizes = await interleave({ small: keys(21), large: keys(24) }, 3);
    yield { work: "2^24 keys against 2^21", result: timesAsLong(sizes.large, sizes.small) };

    const { softmax, gated, leastSquares } = await interleave(
      {
        softmax: curves(["softmax"]),
        gated: curves(GATED),
        leastSquares: curves(["least-squares"]),
      },
      11,
    );
    yield {
      work: `Curves of ${GATED.length} gated stores to 2^21 against softmax's`,
      result: timesAsLong(gated, softmax),
    };
    yield {
      work: "Least squares' curve against softmax's",
      result: timesAsLong(leastSquares, softmax),
    };

    const job = (workers: number) => () => page.time("engineRatio", MILLION_KEYS, workers);
    const { one, two } = await interleave({ one: job(1), two: job(2) }, 21);
    yield { work: "The million-key job, one worker against two", result: timesAsLong(one, two) };

    let round = 0;
    const stores = ["outer-product", "least-squares", "relu2", "softmax"];
    const { first } = await interleave({
      first: () => page.time("firstPoints", { ...CURVE, stores, seed: ++round }),
    });
    yield { work: "First points of four curves", result: ms(first) };

    await page.call("recall", { dim: 64, memories: 2 ** 21 });
    const { moved } = await interleave({
      moved: () => page.time("recall", { dim: 64, memories: 2 ** 21 - 100_000 * ++round }),
    });
    yield { work: "A recall after moving M below 2^21, with cached sums", result: ms(moved) };
  } finally {
    await page.close();
  }
}
