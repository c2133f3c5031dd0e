/** Options that commands share. The parsers check only the form; the engine checks the range. */
import { InvalidArgumentError, Option, type Command } from "commander";
import { quote } from "../formats/wording.ts";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

export function parseNumber(text: string): number {
  if (!DECIMAL.test(text.trim())) throw new InvalidArgumentError(`${quote(text)} is not a number.`);
  return Number(text);
}

export function parseList(text: string): string[] {
  return text.split(",").map((item) => item.trim());
}

export function parseNumbers(text: string): number[] {
  return parseList(text).map(parseNumber);
}

export interface Formats {
  json?: boolean;
  csv?: boolean;
}

/** Every command that gives a table takes both. */
export function withFormats(command: Command, json: string, csv = json): Command {
  return command
    .option("--json", `print ${json} as JSON`)
    .addOption(new Option("--csv", `print ${csv} as CSV`).conflicts("json"));
}
