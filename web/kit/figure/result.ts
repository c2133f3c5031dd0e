import type { Figure } from "./figure.ts";
import type { AnyValues } from "./params.ts";

/** A figure's documented fields, each null if the result lacks it. */
export function resultOf(
  figure: Figure,
  data: unknown,
  values: AnyValues,
): Record<string, unknown> {
  const all = figure.result(data, values);
  return Object.fromEntries(Object.keys(figure.fields).map((name) => [name, all[name] ?? null]));
}
