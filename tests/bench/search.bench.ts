/** Real queries against many keys, on one worker and in native NumPy on one thread. */
import { interleave, ms, openPage, peakMegabytes, timesAsLong, type Row } from "./harness.ts";
import { installPeers, python, VERSIONS } from "./keys/peers.ts";

const JOB = [100_000, 1000, 384];
const TILES = [256, 1024, 4096, 16_384];

const numpy = (tile: number): { top1: number; ms: number } =>
  JSON.parse(python(new URL("search/numpy_search.py", import.meta.url), ...JOB, tile));

export default async function* (): AsyncGenerator<Row> {
  const page = await openPage(new URL("search/page.ts", import.meta.url));
  try {
    await page.call("draw", ...JOB);
    if (installPeers()) {
      const [best] = TILES.map((tile) => ({ tile, ...numpy(tile) })).sort((a, b) => a.ms - b.ms);
      // Each draws its own keys, so they differ by a standard error of 2 points.
      const top1 = await page.call("search");
      if (!(Math.abs(top1 - best.top1) < 0.08))
        throw new Error(`The engine found ${top1} of the answers, and NumPy ${best.top1}`);
      const { ours, theirs } = await interleave({
        ours: () => page.time("search"),
        theirs: async () => numpy(best.tile).ms,
      });
      yield {
        work: `1,000 queries among 100,000 × 384 keys, against native NumPy ${VERSIONS.numpy}`,
        result: timesAsLong(ours, theirs),
      };
    }
    yield { work: "The whole report for those", result: ms(await page.time("wholeReport")) };
  } finally {
    await page.close();
  }

  const script = new URL("search/peak-memory.ts", import.meta.url);
  const [few, many] = [1000, 16_000].map((asked) => peakMegabytes(script, 100_000, asked, 64));
  yield {
    work: "Peak memory of a whole report on 100,000 × 64 keys, with 16,000 queries against 1,000",
    result: `${(many / few).toFixed(2)}× (${many} MB against ${few} MB)`,
  };
}
