/** What the commands share about write rules. */
import type { RuleSetting, SchemeName } from "#generated/bindings.ts";
import { DECODING_DEFAULTS } from "#generated/catalogue.ts";
import type { Command } from "commander";
import { parseNumber } from "./options.ts";

export const LEARNED =
  "A rule's decay and write strength are fixed here. Trained models learn theirs, for each token.";

export function settingText(rule: SchemeName, { decay, writeStrength }: RuleSetting): string {
  const parts = [
    rule !== "delta" && `decay ${Number(decay.toPrecision(14))}`,
    rule !== "decay" && `write strength ${writeStrength}`,
  ];
  return parts.filter(Boolean).join(", ");
}

export function ruleOptions(command: Command): Command {
  const { decay, writeStrength } = DECODING_DEFAULTS;
  return command
    .option("--decay <x>", `what each write leaves of the matrix (default: ${decay})`, parseNumber)
    .option(
      "--write-strength <x>",
      `the share of its correction that a delta rule writes (default: ${writeStrength})`,
      parseNumber,
    );
}
