import type { Sizing } from "#generated/bindings.ts";
import { BATCH_QUERIES, SCHEMES } from "#generated/catalogue.ts";
import type { Command } from "commander";
import { measure } from "../api/measure.ts";
import { requiredSize, type RequiredDimOptions } from "../api/size.ts";
import { openEngine } from "../engine/runtime/pool.ts";
import { counted, whole } from "../formats/wording.ts";
import { parseNumber, withFormats, type Formats } from "./options.ts";
import { formatPercent, formatTable, printJson, printRecords, withProgress } from "./output.ts";
import { LEARNED, ruleOptions, settingText } from "./rules.ts";

interface Flags extends RequiredDimOptions, Formats {
  check: boolean;
  queries?: number;
  seed?: number;
}

interface Check {
  accuracy: number | null;
  accuracyError: number | null;
  /** How many reads were graded. */
  reads: number | null;
  note: string | null;
}

const MOST_READS = 1024;
/** About ten seconds. One batch of queries is asked whatever it costs. */
const CHECK_WORK = 2 ** 36;

const FALLS_SHORT = "The measurement falls short of the target, so go a little wider.";

const unchecked = (note: string | null): Check => ({
  accuracy: null,
  accuracyError: null,
  reads: null,
  note,
});

function affordableReads({ dim, valueDim }: Sizing, { memories, vocabulary }: Flags): number {
  const each = memories * (2 * dim + valueDim) + vocabulary * valueDim;
  const batches = Math.max(1, Math.floor(CHECK_WORK / each / BATCH_QUERIES));
  return Math.min(MOST_READS, batches * BATCH_QUERIES);
}

async function check(size: Sizing, flags: Flags): Promise<Check> {
  const { store, memories, vocabulary, sharpness, decay, writeStrength, seed } = flags;
  const wanted = flags.queries ?? affordableReads(size, flags);
  // A store is asked about each memory at most once, so a small one is filled several times.
  const trials = Math.max(1, Math.round(wanted / memories));
  const options = {
    stores: [store],
    memories: [memories],
    vocabulary,
    sharpness,
    decay,
    writeStrength,
    seed,
  };
  const { dim, valueDim } = size;
  try {
    const [{ accuracy, accuracyError }] = await withProgress(
      (onProgress) => measure({ ...options, dim, valueDim, queries: wanted, trials, onProgress }),
      "Checking",
    );
    const reads = trials * Math.min(wanted, memories);
    const short = (accuracy ?? 0) + 3 * (accuracyError ?? 0) < flags.accuracy;
    return { accuracy, accuracyError, reads, note: short ? FALLS_SHORT : null };
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    return unchecked(`Not checked by measuring, which has limits: ${error.message}.`);
  }
}

/** These are only for the check, whose other refusals are no fault of the user's. */
function checkFlags({ queries = 1, seed = 0 }: Flags): void {
  const limits = { queries: [queries, 1, 4096], seed: [seed, 0, 2 ** 32 - 1] };
  for (const [name, [value, least, most]] of Object.entries(limits)) {
    if (Number.isInteger(value) && value >= least && value <= most) continue;
    throw new Error(`${name} must be a whole number from ${least} to ${most}, not ${value}`);
  }
}

function goal({ accuracy, memories, vocabulary }: Flags): string {
  const held = memories === 1 ? "1 memory" : `${whole(memories)} memories`;
  return `${Number((100 * accuracy).toPrecision(12))}% of reads right, with ${held} and a vocabulary of ${whole(vocabulary)}`;
}

function beyondReach(flags: Flags): string {
  const forgets = flags.store === "decay" || flags.store === "gated-delta";
  const advice = forgets ? " Decay erases old memories at any width: try --decay nearer 1." : "";
  return `No dim up to 1,048,576 lets ${flags.store} get ${goal(flags)}.${advice}`;
}

function sizeText(size: Sizing, flags: Flags): string {
  const table = formatTable(
    ["store", "dim", "value dim", "numbers stored", "expected accuracy"],
    [
      [
        flags.store,
        ...[size.dim, size.valueDim, size.numbers].map(whole),
        formatPercent(size.expectedAccuracy),
      ],
    ],
  );
  return `The smallest dim that gets ${goal(flags)}, on random keys:\n\n${table}`;
}

/** Nothing for a store, which has no setting. */
async function bestText({ memories, ...test }: RequiredDimOptions): Promise<string[]> {
  const best = await openEngine().call("narrowestSetting", { test, memories });
  const size = best && (await requiredSize({ ...test, ...best, memories }));
  if (!size) return [];
  return [
    `At its best setting, ${settingText(test.store, best)}, it needs dim ${whole(size.dim)}.\n${LEARNED}`,
  ];
}

function checkText({ accuracy, accuracyError, reads, note }: Check): string {
  const share = `${formatPercent(accuracy)} ± ${formatPercent(accuracyError)}`;
  const measured = reads && `Measured at that size: ${share}, over ${counted(reads, "read")}.`;
  return [measured, note].filter(Boolean).join(" ");
}

async function run(flags: Flags): Promise<void> {
  const { json, csv, check: checking, queries, seed, ...test } = flags;
  checkFlags(flags);
  const size = await requiredSize(test);
  const forPeople = !json && !csv;
  // The answer does not wait for its check.
  if (forPeople)
    console.log(
      [size ? sizeText(size, flags) : beyondReach(flags), ...(await bestText(test))].join("\n\n"),
    );
  const checked =
    size && checking ? await check(size, flags) : unchecked(size ? null : beyondReach(flags));
  if (forPeople) return size && checking ? console.log(`\n${checkText(checked)}`) : undefined;

  const { store, memories, vocabulary, accuracy: targetAccuracy } = test;
  const found = size ?? { dim: null, valueDim: null, numbers: null, expectedAccuracy: null };
  const record = { store, memories, vocabulary, targetAccuracy, ...found, ...checked };
  if (json) printJson(record);
  else printRecords([record]);
}

export function registerSize(program: Command): void {
  const command = program
    .command("size")
    .description("find the smallest dim at which a store is right often enough, and check it")
    .requiredOption("--store <name>", `one of ${SCHEMES.map(({ name }) => name).join(", ")}`)
    .requiredOption("--memories <n>", "how many pairs it must hold", parseNumber)
    .requiredOption("--vocabulary <n>", "how many words a read chooses among", parseNumber)
    .requiredOption(
      "--accuracy <x>",
      "the share of reads that must be right, such as 0.9",
      parseNumber,
    )
    .option("--value-dim <n>", "the values' dimension (default: the keys')", parseNumber)
    .option(
      "--sharpness <x>",
      "multiplies similarities before the gate (default: √dim)",
      parseNumber,
    )
    .option(
      "--queries <n>",
      "reads in the check (default: up to about 1,000, by their cost)",
      parseNumber,
    )
    .option("--seed <n>", "chooses the check's keys and words (default: 0)", parseNumber)
    .option("--no-check", "give the theory's answer without measuring");
  withFormats(ruleOptions(command), "the answer").action(run);
}
