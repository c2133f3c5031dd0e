/** An edit as users store it, and how each version of it opens. */
import type { ModelConfig } from "#generated/model/bindings.ts";
import type { Applied, Fact, Method, Written } from "../engine/model/facts.ts";
import { checkCount, checkText, fieldsOf, readList, readTexts } from "./checks.ts";

export const EDIT_VERSION = 2;

/**
 * Plain data, which survives JSON. It changes the model only in calls that are given it. Its
 * `template`, `subject` and `answer` are those of its first fact.
 */
export interface Edit extends Method, Written, Omit<Fact, "row"> {
  /** Of this format. */
  version: number;
  /** The name of the model that it was made for, and the id of that model's weights. */
  model: string;
  weights: string;
}

/** Larger numbers would overflow the model's floats. */
const isUsable = (number: unknown): boolean =>
  typeof number === "number" && Math.abs(number) <= 1e15;

/** `prefix` starts the name of each field in an error. */
export function readFact(item: unknown, prefix: string): Fact {
  const { template, subject, answer, also, row } = fieldsOf(item);
  for (const [name, text] of Object.entries({ template, subject, answer }))
    checkText(prefix + name, text);
  checkCount(`${prefix}row`, row, 0, Number.MAX_SAFE_INTEGER);
  const fact = { template, subject, answer, also: readTexts(`${prefix}also`, also) } as Fact;
  return row === undefined ? fact : { ...fact, row: row as number };
}

/** `weights` is the id of the model's own. Version 1 names none, so only its sizes are checked. */
export function readEdit(
  config: ModelConfig,
  weights: string,
  item: unknown,
  name: string,
): Applied {
  const fields = fieldsOf(item);
  const { version, layer, key, value } = fields;
  if (typeof version === "number" && version > EDIT_VERSION)
    throw new RangeError(`${name} has version ${version}, and needs a newer matrix-memory`);
  const known = version === 1 || version === EDIT_VERSION;
  if (!known || layer === undefined || !Array.isArray(key) || !Array.isArray(value))
    throw new RangeError(`${name} must be what edit() resolves to`);
  if (version !== 1 && fields.weights !== weights) {
    throw new RangeError(
      `${name} was made for other weights: those of ${String(fields.model)} with the id ${String(fields.weights)}, and this model's is ${weights}`,
    );
  }
  const rank = version === 1 ? 1 : Number(fields.rank);
  if (key.length !== rank * config.units || value.length !== rank * config.width) {
    throw new RangeError(
      version === 1
        ? `${name} was made for another model, with ${key.length} units and a width of ${value.length}`
        : `${name} is damaged: its key and value do not hold ${rank} rows`,
    );
  }
  checkCount(`${name}.layer`, layer, 0, config.layers - 1);
  if (![key, value].every((numbers) => Array.from(numbers).every(isUsable)))
    throw new RangeError(`${name} is damaged: its key and value must hold numbers up to 10¹⁵`);
  // Version 1 has one fact, which could be left out.
  const facts = fields.facts ?? (fields.template === undefined ? [] : [item]);
  return {
    layer: layer as number,
    key: key as number[],
    value: value as number[],
    facts: readList(`${name}.facts`, facts, (fact, place) => {
      const read = readFact(fact, `${place}.`);
      if ([read.template, ...(read.also ?? [])].every((one) => one.includes("{}"))) return read;
      throw new RangeError(`${place} is damaged: a template lacks {}`);
    }),
    spare: readTexts(`${name}.spare`, fields.spare),
    fitted: readTexts(`${name}.fitted`, fields.fitted),
  };
}
