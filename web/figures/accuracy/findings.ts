/** What the figure draws: theory first, and then measurements as they come. */
import type {
  RecallTest,
  ScoredPoint,
  Sizing,
  WidthCapacity as Width,
} from "#generated/bindings.ts";
import { Cache } from "../../engine/runtime/cache.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import { completed } from "../../engine/runtime/operation.ts";
import { doublings } from "../../kit/stores/params.ts";
import type { Settings } from "./settings.ts";

export const MEMORY_RANGE = [4, 2 ** 15] as const;
const LINE_MEMORIES = doublings(...MEMORY_RANGE, 6);
const DOT_MEMORIES = doublings(...MEMORY_RANGE, 2);
const LINE_DIMS = [...doublings(8, 2 ** 13, 1), ...doublings(2 ** 14, 2 ** 20, 0.5)];
const MEASURED_DIMS = [16, 32, 64, 128, 256];
/** A capacity is measured between these multiples of its theory. */
const BRACKET = [0.5, 0.8, 1.25, 2];
const READS = 256;
const MOST_TRIALS = 16;

export type Dot = Pick<ScoredPoint, "memories" | "accuracy" | "accuracyError" | "expectedAccuracy">;

export interface Theory extends Width {
  line: { memories: number; accuracy: number }[];
  widths: Width[];
  needed: Sizing | null;
}

export interface Findings extends Theory {
  points: Dot[];
  /** Null where the target was not crossed near its theory. */
  measured: (Width & { measuredCapacity: number | null })[];
}

const lines = new Cache<Theory["line"]>();
const widthsByTest = new Cache<Width>();
const dots = new Cache<Dot>();

export const testOf = ({ store, vocabulary, target, strength }: Settings): RecallTest => ({
  store,
  vocabulary,
  accuracy: target,
  writeStrength: store === "delta" ? strength : 1,
});

function widthAt(engine: Engine, test: RecallTest, dim: number): Promise<Width> {
  // Wider than these, a capacity only places the line, to about a pixel.
  const slack = dim > Math.max(...MEASURED_DIMS) ? 0.05 : 0;
  return widthsByTest.obtain([test, dim], () =>
    engine.call("accuracyCapacity", { test, dim, slack }),
  );
}

export async function theoryOf(engine: Engine, settings: Settings): Promise<Theory> {
  const { store, vocabulary, dim, context } = settings;
  const test = testOf(settings);
  const [line, widths, own, needed] = await Promise.all([
    lines.obtain([store, vocabulary, test.writeStrength, dim], async () => {
      const shares = await engine.call("expectedAccuracies", {
        test,
        dim,
        memories: LINE_MEMORIES,
      });
      return LINE_MEMORIES.map((memories, at) => ({ memories, accuracy: shares[at] }));
    }),
    Promise.all(LINE_DIMS.map((width) => widthAt(engine, test, width))),
    widthAt(engine, test, dim),
    engine.call("requiredSize", { test, memories: context }),
  ]);
  return { ...own, line, widths, needed };
}

function dotAt(engine: Engine, settings: Settings, dim: number, memories: number): Promise<Dot> {
  const { store, vocabulary, seed } = settings;
  const { writeStrength } = testOf(settings);
  return dots.obtain([store, vocabulary, writeStrength, seed, dim, memories], async () => {
    // Each memory is read once, so a small store is filled several times.
    const trials = Math.min(MOST_TRIALS, Math.ceil(READS / memories));
    const states = engine.run("measure", {
      stores: [store],
      sweep: { stores: [], dim, memories: [memories], queries: READS, trials, seed },
      decoding: { vocabulary, writeStrength },
      ratios: false,
    });
    const [{ accuracy, accuracyError, expectedAccuracy }] = await completed(states);
    return { memories, accuracy, accuracyError, expectedAccuracy };
  });
}

async function crossing(engine: Engine, settings: Settings, width: Width): Promise<number | null> {
  const counts = BRACKET.map((share) => Math.max(1, Math.round(share * width.capacity)));
  const memories = [...new Set(counts)];
  const accuracies = [];
  for (const count of memories)
    accuracies.push((await dotAt(engine, settings, width.dim, count)).accuracy ?? 0);
  const accuracy = settings.target;
  return await engine.call("accuracyCrossing", { memories, accuracies, accuracy });
}

export async function* findings(
  engine: Engine,
  settings: Settings,
  progress: (share: number) => void,
): AsyncGenerator<Findings> {
  const { dim } = settings;
  let found: Findings = { ...(await theoryOf(engine, settings)), points: [], measured: [] };
  yield found;
  const counts = DOT_MEMORIES.filter((count) => count >= dim / 2 && count <= 128 * dim);
  const widths = found.widths.filter((width) => MEASURED_DIMS.includes(width.dim));
  const told = (): Findings => {
    const done = found.points.length + BRACKET.length * found.measured.length;
    progress(done / (counts.length + BRACKET.length * widths.length));
    return found;
  };
  for (const memories of counts) {
    found = { ...found, points: [...found.points, await dotAt(engine, settings, dim, memories)] };
    yield told();
  }
  for (const width of widths) {
    const measuredCapacity = await crossing(engine, settings, width);
    found = { ...found, measured: [...found.measured, { ...width, measuredCapacity }] };
    yield told();
  }
}
