import { DEFAULTS, SHARPNESS_RULES, SCHEMES } from "#generated/catalogue.ts";
import type { SchemeName } from "#generated/bindings.ts";
import type { Command } from "commander";
import { isStore, measure, type MeasureOptions, type Point } from "../api/measure.ts";
import { openEngine } from "../engine/runtime/pool.ts";
import { LEARNED, ruleOptions, settingText } from "./rules.ts";
import { parseList, parseNumber, parseNumbers, withFormats, type Formats } from "./options.ts";
import {
  formatCell,
  formatPercent,
  formatTable,
  printJson,
  printRecords,
  withProgress,
} from "./output.ts";

function names(entries: readonly { name: string }[]): string {
  return entries.map(({ name }) => name).join(", ");
}

type Row = Omit<Point, "store"> & { store: string };

/** Each write rule again, at the setting that theory prefers for that many memories. */
async function atTheirBest(
  points: Point<SchemeName>[],
  options: MeasureOptions<SchemeName>,
): Promise<Row[]> {
  const { dim, querySimilarity, vocabulary, valueDim } = options;
  const rows: Row[] = [];
  for (const { store, memories } of points.filter(({ store }) => !isStore(store))) {
    const filling = { dim, memories, querySimilarity };
    const best = await openEngine().call("bestSetting", {
      store,
      filling,
      decoding: { vocabulary, valueDim },
    });
    if (!best) continue;
    const [point] = await withProgress((onProgress) =>
      measure({ ...options, ...best, stores: [store], memories: [memories], onProgress }),
    );
    rows.push({ ...point, store: `${store} (${settingText(store, best)})` });
  }
  return rows;
}

function pointsTable(points: Row[], decoded: boolean): string {
  const accuracies = decoded ? ["accuracy", "standard error", "expected accuracy"] : [];
  return formatTable(
    ["store", "memories", "ratio", "median ratio", "expected ratio", "read error", ...accuracies],
    points.map((point) => [
      point.store,
      point.memories.toLocaleString("en"),
      ...[point.ratio, point.medianRatio, point.expectedRatio, point.readError].map(formatCell),
      ...(decoded ? [point.accuracy, point.accuracyError, point.expectedAccuracy] : []).map(
        formatPercent,
      ),
    ]),
  );
}

async function run({ json, csv, ...options }: MeasureOptions<SchemeName> & Formats): Promise<void> {
  const points = await withProgress((onProgress) => measure({ ...options, onProgress }));
  if (json) return printJson(points);
  if (csv) return printRecords(points);
  const decoded = options.vocabulary !== undefined;
  console.log(pointsTable(points, decoded));
  const best = await atTheirBest(points, options);
  if (best.length === 0) return;
  const goal = decoded ? "be right most often" : "have the lowest ratio";
  console.log(
    `\nEach rule at the setting where theory expects it to ${goal}:\n\n${pointsTable(best, decoded)}\n\n${LEARNED}`,
  );
}

export function registerMeasure(program: Command): void {
  const command = program
    .command("measure")
    .description(
      "measure interference against signal on random keys, and how often reads are right",
    )
    .requiredOption("--stores <names>", `any of ${names(SCHEMES)}`, parseList)
    .requiredOption("--dim <n>", "the key dimension", parseNumber)
    .requiredOption("--memories <counts>", "numbers of memories to measure at", parseNumbers);
  const numberOption = (flags: string, help: string, fallback: number | string): Command =>
    command.option(flags, `${help} (default: ${fallback})`, parseNumber);

  numberOption("--queries <n>", "recalls in each trial", DEFAULTS.queries);
  numberOption("--trials <n>", "independent sets of keys", DEFAULTS.trials);
  numberOption("--seed <n>", "chooses the keys", DEFAULTS.seed);
  numberOption("--sharpness <x>", "multiplies similarities before the gate", "√dim");
  command.option(
    "--sharpness-rule <name>",
    `one of ${names(SHARPNESS_RULES)} (default: ${DEFAULTS.sharpnessRule})`,
  );
  numberOption(
    "--reference-length <n>",
    "where a rule leaves the sharpness alone",
    DEFAULTS.referenceLength,
  );
  numberOption(
    "--query-similarity <x>",
    "cosine between a query and its key",
    DEFAULTS.querySimilarity,
  );
  numberOption("--key-skew <x>", "how unevenly keys fill their dimensions", DEFAULTS.keySkew);
  numberOption("--shared-value <x>", "how much all values have in common", DEFAULTS.sharedValue);
  numberOption("--vocabulary <n>", "words that values are drawn from, to measure accuracy", "none");
  numberOption("--value-dim <n>", "the values' dimension", "dim");
  ruleOptions(command);
  numberOption("--workers <n>", "threads, 1 to 8", "one a core");
  withFormats(command, "the points").action(run);
}
