/** Writes the core's lists, defaults and limits as constants, so that nothing is listed twice. */
import type { Instance } from "../../web/engine/runtime/instance.ts";
import { StepFailure } from "../shell.ts";

function asArrays(_key: string, value: unknown): unknown {
  // Further digits of a single-precision number are noise, and would be shipped.
  if (value instanceof Float32Array) return Array.from(value, (x) => Number(x.toPrecision(7)));
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

export function catalogue(names: readonly string[], call: Instance["call"]): string {
  const constants = names.map((name) => {
    const outcome = call(name, {});
    if (!("result" in outcome)) throw new StepFailure(`${name} failed: ${JSON.stringify(outcome)}`);
    return `export const ${name} = ${JSON.stringify(outcome.result, asArrays, 2)} as const;`;
  });
  return constants.join("\n");
}
