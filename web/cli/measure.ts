import { type Point } from "#generated/bindings.ts";
import { DEFAULTS, SHARPNESS_RULES, STORES } from "#generated/catalogue.ts";
import type { Command } from "commander";
import { measure, type MeasureOptions } from "../api/measure.ts";
import { parseList, parseNumber, parseNumbers } from "./options.ts";
import { formatCell, formatTable, printJson, withProgress } from "./output.ts";

function names(entries: readonly { name: string }[]): string {
  return entries.map(({ name }) => name).join(", ");
}

function pointsTable(points: Point[]): string {
  return formatTable(
    ["store", "memories", "ratio", "median ratio", "expected ratio", "read error"],
    points.map((point) => [
      point.store,
      point.memories.toLocaleString("en"),
      ...[point.ratio, point.medianRatio, point.expectedRatio, point.readError].map(formatCell),
    ]),
  );
}

export function registerMeasure(program: Command): void {
  const command = program
    .command("measure")
    .description("measure interference against signal on random keys; recall fails above 1")
    .requiredOption("--stores <names>", `any of ${names(STORES)}`, parseList)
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
  numberOption("--workers <n>", "threads, 1 to 8", "one a core");
  command
    .option("--json", "print the points as JSON")
    .action(async ({ json, ...options }: MeasureOptions & { json?: boolean }) => {
      const points = await withProgress((onProgress) => measure({ ...options, onProgress }));
      if (json) printJson(points);
      else console.log(pointsTable(points));
    });
}
