/** Refuses arguments of the wrong kind. The engine checks their ranges. */
import type { ModelConfig } from "#generated/model/bindings.ts";
import type { Unit } from "../engine/model/facts.ts";

/** A misspelt option would otherwise give a plausible answer to a different question. */
export function checkOptions(caller: string, options: unknown, known: readonly string[]): void {
  if (typeof options !== "object" || options === null || Array.isArray(options)) {
    throw new RangeError(`${caller} takes an object of options: ${known.join(", ")}`);
  }
  const unknown = Object.keys(options).find((name) => !known.includes(name));
  if (unknown !== undefined) {
    const name = JSON.stringify(unknown);
    throw new RangeError(`unknown option ${name}; the options are ${known.join(", ")}`);
  }
  const { onProgress } = options as { onProgress?: unknown };
  if (onProgress !== undefined && typeof onProgress !== "function") {
    throw new RangeError("onProgress must be a function");
  }
}

function kindOf(value: unknown): string {
  return value === null ? "null" : typeof value;
}

export function checkText(name: string, text: unknown): void {
  if (typeof text !== "string")
    throw new RangeError(`${name} must be a string, not ${kindOf(text)}`);
}

/** Undefined stands for the default. */
export function checkCount(name: string, count: unknown, least: number, most: number): void {
  if (count === undefined) return;
  if (typeof count === "number" && Number.isInteger(count) && count >= least && count <= most)
    return;
  const shown = typeof count === "number" ? count : count === null ? "null" : `a ${typeof count}`;
  throw new RangeError(`${name} must be a whole number from ${least} to ${most}, not ${shown}`);
}

/** Gives a copy, with each item as `read` gives it. */
export function readList<Item>(
  name: string,
  list: unknown,
  read: (item: unknown, name: string) => Item,
): Item[] {
  if (list === undefined) return [];
  if (!Array.isArray(list)) throw new RangeError(`${name} must be an array, not ${kindOf(list)}`);
  return Array.from(list, (item: unknown, i) => read(item, `${name}[${i}]`));
}

export function readTexts(name: string, list: unknown): string[] {
  return readList(name, list, (text, item) => {
    checkText(item, text);
    if ((text as string).trim() === "") throw new RangeError(`${item} is empty`);
    return text as string;
  });
}

/** Undefined stands for the default. */
export function checkChoice(name: string, choice: unknown, choices: readonly string[]): void {
  if (choice === undefined || choices.includes(choice as string)) return;
  throw new RangeError(`${name} must be ${choices.join(" or ")}, not ${JSON.stringify(choice)}`);
}

export function fieldsOf(item: unknown): Record<string, unknown> {
  return typeof item === "object" && item !== null ? (item as Record<string, unknown>) : {};
}

export function readUnits(config: ModelConfig, units: unknown): Unit[] {
  return readList("silence", units, (item, name) => {
    const { layer, unit } = fieldsOf(item);
    if (layer === undefined || unit === undefined)
      throw new RangeError(`${name} must have a layer and a unit`);
    checkCount(`${name}.layer`, layer, 0, config.layers - 1);
    checkCount(`${name}.unit`, unit, 0, config.units - 1);
    return { layer, unit } as Unit;
  });
}
