/** How long `analyze` takes on one worker, and how its time and memory grow with the keys. */
import { interleave, ms, openPage, peakMegabytes, timesAsLong, type Row } from "./harness.ts";

const MOST_EXACT = [
  [18_919, 384],
  [46_341, 64],
  [131_072, 8],
];

export default async function* (): AsyncGenerator<Row> {
  const page = await openPage(new URL("analyze/page.ts", import.meta.url));
  try {
    await page.call("drawKeys", 100_000, 64);
    const { job, small, large } = await interleave({
      job: () => page.time("millionKeyJob"),
      small: () => page.time("analyse", 50_000),
      large: () => page.time("analyse", 100_000),
    });
    yield {
      work: "100,000 × 64 keys against the million-key job",
      result: timesAsLong(large, job),
    };
    yield { work: "100,000 keys against 50,000", result: timesAsLong(large, small) };

    for (const [count, dim] of MOST_EXACT) {
      await page.call("drawKeys", count, dim);
      const time = await page.time("analyse", count);
      const rate = ((count * (count - 1)) / 2) * (dim / time / 1e6);
      yield {
        work: `${count.toLocaleString("en")} × ${dim} keys, the most whose every pair is compared`,
        result: `${ms(time)}, ${rate.toFixed(1)} billion multiply-adds a second in all`,
      };
    }

    await page.call("drawKeys", 50_257, 768);
    yield {
      work: "50,257 × 768 keys, the shape of GPT-2's token embeddings",
      result: ms(await page.time("analyse", 50_257)),
    };
  } finally {
    await page.close();
  }

  const script = new URL("analyze/peak-memory.ts", import.meta.url);
  const [few, many] = [50_000, 500_000].map((count) => peakMegabytes(script, count));
  yield {
    work: "Peak memory of 500,000 × 64 keys against 50,000, with the keys themselves",
    result: `${(many / few).toFixed(1)}× (${many} MB against ${few} MB)`,
  };
}
