import type { Table } from "../../kit/figure/figure.ts";
import { unitsFor, type Superposition } from "./data.ts";

/**
 * A row for each point of the chart. Scripts count on that, so the layer in the main panel takes
 * further columns, not further rows. Its lists are JSON arrays, and facts count from 1.
 */
export function superpositionTable({ readout, step, sweep }: Superposition, fact: number): Table {
  const { labels, guesses, recalled, parameters, firing } = readout;
  const layer = {
    layer_facts: labels.length,
    layer_recalled: recalled,
    layer_parameters: parameters,
    layer_step: step,
    layer_firing: firing,
    layer_missed_facts: JSON.stringify(
      [...labels].flatMap((label, i) => (guesses[i] === label ? [] : [i + 1])),
    ),
    layer_activations: JSON.stringify(unitsFor(readout, fact)),
  };
  return {
    columns: ["mode", "units", "parameters", "facts_held", ...Object.keys(layer)],
    rows: sweep.map((at) => [at.method, at.units, at.parameters, at.held, ...Object.values(layer)]),
  };
}
