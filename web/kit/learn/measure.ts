import { finished } from "../../engine/runtime/flow.ts";
import { openEngine } from "../../engine/runtime/pool.ts";
import { type Figure, resultOf } from "../figure/figure.ts";
import { readValues } from "../figure/params.ts";

/** The `result` that a figure would have with these attributes. Nothing is drawn. */
export async function measureFigure(
  figure: Figure,
  settings: Record<string, string>,
  signal?: AbortSignal,
): Promise<Record<string, unknown>> {
  const { values } = readValues(figure, (name) => settings[name]);
  const context = { input: undefined, running: false, reset: false, progress: (): void => {} };
  const data = await finished(figure.compute(openEngine({ signal }), values, context));
  return resultOf(figure, data, values);
}
