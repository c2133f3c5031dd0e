/** How matrix-memory.js offers a figure whose code it does not hold. */
import { html } from "lit-html";
import { results } from "../../engine/runtime/flow.ts";
import { loadCode } from "../load/code.ts";
import type { Figure, Outline } from "./figure.ts";

/**
 * Has the outline's attributes, controls and height at once, and becomes the whole figure when it
 * first computes. If the code cannot be had, that is the computation's error.
 */
export function standIn(outline: Outline, load: () => Promise<{ default: Figure }>): Figure {
  // The host asks for a view or an export only of a result, and by then the rest has come.
  const figure = {
    ...outline,
    panel: outline.panel && { ...outline.panel, render: () => html`` },
  } as Figure;
  figure.compute = async function* (engine, values, context) {
    const whole = await loadCode(load, { signal: engine.signal, progress: context.progress });
    Object.assign(figure, whole.default);
    yield* results(whole.default.compute(engine, values, context));
  };
  return figure;
}
