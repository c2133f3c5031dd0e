/** Measures the keys that export.py saved, and writes public/data/gpt2. */
import { copyFileSync, mkdirSync, openAsBlob, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { analyze } from "../../web/api/analyze.ts";
import type { Keys, Report } from "../../web/engine/keys/report.ts";
import { openEngine } from "../../web/engine/runtime/pool.ts";
import { measureTreatments } from "../../web/figures/real-keys/open-head.ts";
import {
  byTreatment,
  DATA_FOLDER,
  HEADS_A_LAYER,
  HISTOGRAM_TOTAL,
  keysFile,
  LAYERS,
  type Habit,
  type StoredDetail,
  type StoredHead,
  type StoredMeasure,
  type Summary,
} from "../../web/figures/real-keys/stored.ts";
import { readKeys } from "../../web/formats/read-keys.ts";
import { ROOT, say } from "../shell.ts";

const OUT = join(ROOT, "public", DATA_FOLDER);

const SHIPPED = [
  [0, 5], // Before any mixing of tokens, so it has exact duplicates.
  [2, 10], // The lowest softmax capacity, centred.
  [4, 11], // Attends to the previous token.
  [5, 5], // Often attends to what followed the same token earlier.
  [7, 2], // The highest softmax capacity, centred.
  [11, 10], // Of the last layer.
].map(([layer, head]) => keysFile(layer, head));

/** export.py's run.json. Each table has a row for each layer. */
interface Run extends Pick<Summary, "model" | "text" | "passageTokens" | "attentionError" | "mlp"> {
  habits: Record<Habit, number[][]>;
  positionShare: number[][];
  tokens: string[];
}

function rounded(value: number | null, digits = 4): number {
  if (value === null) throw new Error("A head has no capacity, which the figure cannot draw.");
  return Number(value.toPrecision(digits));
}

function packHistogram(report: Report, field: "share" | "randomShare"): number[] {
  return report.histogram.map((bin) => Math.round(bin[field] * HISTOGRAM_TOTAL));
}

function packMeasure({ effectiveDim, stores }: Report): StoredMeasure {
  return {
    effectiveDim: rounded(effectiveDim),
    ratios: stores.map(({ ratio }) => rounded(ratio)),
    capacities: stores.map(({ capacity }) => rounded(capacity)),
  };
}

function packDetail(report: Report): StoredDetail["raw"] {
  return {
    histogram: packHistogram(report, "share"),
    spectrum: report.spectrum.map((share) => rounded(share, 2)),
    closestPairs: report.closestPairs.map(({ first, second, similarity, share }) => [
      first,
      second,
      rounded(similarity, 5),
      rounded(share, 2),
    ]),
  };
}

async function onePassageCapacity({ data, dim }: Keys, tokens: number): Promise<number> {
  const { stores } = await analyze({ data: data.subarray(0, tokens * dim), dim }, { centre: true });
  return rounded(stores.find(({ store }) => store === "softmax")?.capacity ?? null);
}

function writeJson(name: string, content: unknown): void {
  writeFileSync(join(OUT, name), `${JSON.stringify(content)}\n`);
}

async function summarise(folder: string): Promise<void> {
  const run = JSON.parse(readFileSync(join(folder, "run.json"), "utf8")) as Run;
  const { habits, positionShare, tokens, ...provenance } = run;
  mkdirSync(OUT, { recursive: true });
  const heads: StoredHead[] = [];
  let anyReport!: Report;

  for (let layer = 0; layer < LAYERS; layer++) {
    say(`Measuring layer ${layer}`);
    const details: StoredDetail[] = [];
    for (let head = 0; head < HEADS_A_LAYER; head++) {
      const file = keysFile(layer, head);
      const keys = await readKeys(await openAsBlob(join(folder, file)));
      const reports = await measureTreatments(openEngine(), keys);
      const shares = Object.entries(habits).map(([name, table]) => [
        name,
        rounded(table[layer][head], 3),
      ]);
      heads.push({
        layer,
        head,
        shipped: SHIPPED.includes(file),
        positionShare: rounded(positionShare[layer][head], 3),
        habits: Object.fromEntries(shares) as StoredHead["habits"],
        onePassageCapacity: await onePassageCapacity(keys, run.passageTokens),
        ...byTreatment((name) => packMeasure(reports[name])),
      });
      details.push(byTreatment((name) => packDetail(reports[name])));
      anyReport = reports.raw;
    }
    writeJson(`layer-${layer}.json`, details);
  }

  for (const file of SHIPPED) copyFileSync(join(folder, file), join(OUT, file));
  writeJson("tokens.json", tokens);
  const summary: Summary = {
    ...provenance,
    count: anyReport.count,
    dim: anyReport.dim,
    stores: anyReport.stores.map(({ store }) => store),
    randomCapacities: anyReport.stores.map(({ randomCapacity }) => rounded(randomCapacity, 7)),
    randomHistogram: packHistogram(anyReport, "randomShare"),
    heads,
  };
  writeJson("summary.json", summary);

  const softmax = summary.stores.indexOf("softmax");
  const bare = {
    count: summary.count,
    random: summary.randomCapacities[softmax],
    capacities: heads.map(({ centred }) => centred.capacities[softmax]),
  };
  writeFileSync(join(ROOT, "web/figures/real-keys/bare.json"), `${JSON.stringify(bare)}\n`);
}

const [folder] = process.argv.slice(2);
if (!folder) throw new Error("Name the folder that export.py wrote.");
await summarise(folder);
