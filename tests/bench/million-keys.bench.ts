/** The million-key job against its peers. docs/benchmarks.md gives the method. */
import { expectedCapacity } from "../../web/api/measure.ts";
import { interleave, openPage, timesAsLong, type BenchPage, type Row } from "./harness.ts";
import { MILLION_KEYS, QUERIES, type Job } from "./keys/job.ts";
import { installPeers, PEERS, runNumpy, VERSIONS } from "./keys/peers.ts";

const TILES = [256, 512, 1024, 2048, 4096];
const SHORT_JOB: Job = { dim: 64, memories: 2 ** 16 };

/** A time counts only with the right answer. The sampling error of these jobs is under 1%. */
async function checkAnswer(who: string, job: Job, ratio: number): Promise<void> {
  const capacity = await expectedCapacity({ store: "softmax", dim: job.dim });
  const expected = Math.sqrt((job.memories - 1) / (capacity - 1));
  // Above 64 dimensions rare close keys carry the expectation, and a sample falls short of it.
  const tolerance = job.dim > 100 ? 0.15 : 0.03;
  if (!(Math.abs(ratio / expected - 1) < tolerance)) {
    throw new Error(`${who} gave a ratio of ${ratio} where theory has ${expected}`);
  }
}

async function contender(page: BenchPage, name: string, job: Job, ...args: unknown[]) {
  await checkAnswer(name, job, await page.call(name, job, ...args));
  return () => page.time(name, job, ...args);
}

/** Each peer gets the tile size at which it is fastest on this machine. */
async function fastestTile(time: (tile: number) => Promise<number>): Promise<number> {
  const entries = TILES.map((tile) => [tile, () => time(tile)]);
  const times = await interleave<string>(Object.fromEntries(entries), 3);
  return TILES.reduce((best, tile) => (times[tile] < times[best] ? tile : best));
}

async function peerContenders(page: BenchPage) {
  const onnxTile = await fastestTile((tile) => page.time("onnxRatio", SHORT_JOB, tile));
  const numpyTile = await fastestTile(async (tile) => runNumpy(SHORT_JOB, tile).ms);
  await checkAnswer("NumPy", MILLION_KEYS, runNumpy(MILLION_KEYS, numpyTile).ratio);
  return {
    [`onnxruntime-web ${VERSIONS.onnxruntime}`]: await contender(
      page,
      "onnxRatio",
      MILLION_KEYS,
      onnxTile,
    ),
    [`Native NumPy ${VERSIONS.numpy}`]: async () => runNumpy(MILLION_KEYS, numpyTile).ms,
  };
}

/** With the linear gate, time is a straight line in the queries, and starts at that of drawing. */
async function timeSplit(page: BenchPage): Promise<Row> {
  const FEW = 4;
  const time = (store: string, queries: number) => () =>
    page.time("engineWith", MILLION_KEYS, store, queries);
  const { few, linear, whole } = await interleave(
    {
      few: time("outer-product", FEW),
      linear: time("outer-product", QUERIES),
      whole: time("softmax", QUERIES),
    },
    11,
  );
  const products = ((linear - few) * QUERIES) / (QUERIES - FEW);
  const shares = [linear - products, products, whole - linear].map(
    (part) => `${Math.round((100 * part) / whole)}%`,
  );
  const rate = Math.round((MILLION_KEYS.memories * MILLION_KEYS.dim * QUERIES) / products / 1e6);
  return {
    work: "Drawing keys, dot products, exponentials",
    result: `${shares.join(", ")}; the products do ${rate} billion multiply-adds a second`,
  };
}

export default async function* (): AsyncGenerator<Row> {
  const hasPeers = installPeers();
  const page = await openPage(new URL("keys/page.ts", import.meta.url), PEERS);
  try {
    const multiplyAdds = MILLION_KEYS.memories * MILLION_KEYS.dim * QUERIES;
    const { ours, peak, ...peers } = await interleave({
      ours: await contender(page, "engineRatio", MILLION_KEYS),
      peak: () => page.time("multiplyAddInRegisters", multiplyAdds),
      "Tuned JavaScript": await contender(page, "javascriptRatio", MILLION_KEYS),
      ...(hasPeers ? await peerContenders(page) : {}),
    });
    for (const [peer, time] of Object.entries(peers)) {
      yield { work: `${peer} against the engine`, result: timesAsLong(time, ours) };
    }
    yield {
      work: "Share of the register-only peak",
      result: `${Math.round((100 * peak) / ours)}% of ${Math.round(multiplyAdds / peak / 1e6)} billion multiply-adds a second`,
    };
    yield await timeSplit(page);

    for (const job of [
      { dim: 16, memories: 2 ** 20 },
      { dim: 100, memories: 2 ** 19 },
      { dim: 256, memories: 2 ** 18 },
    ]) {
      const times = await interleave(
        {
          ours: await contender(page, "engineRatio", job),
          javascript: await contender(page, "javascriptRatio", job),
        },
        3,
      );
      yield {
        work: `Tuned JavaScript, dim ${job.dim}, 2^${Math.log2(job.memories)} keys`,
        result: timesAsLong(times.javascript, times.ours),
      };
    }
  } finally {
    await page.close();
  }
}
