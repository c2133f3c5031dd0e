/** Which of the controls under "More" are in view. */
import type { Figure } from "../figure/figure.ts";
import type { AnyValues, Param } from "../figure/params.ts";

/** The parameters that folding would hide although they are not at their defaults. */
export function hiddenChanges(figure: Figure, values: AnyValues): string[] {
  const hidden = ([name, param]: [string, Param]): boolean => {
    const { control, place } = param;
    // A seed's button has no value to show.
    if (param.drawn || control.kind === "seed" || param.when?.(values) === false) return false;
    if (place === "folded") return param.format(values[name]) !== param.format(param.initial);
    const chosen = [values[name]].flat();
    const options = control.kind === "buttons" ? control.options : [];
    return options.some(({ value, folded }) => folded && chosen.includes(value));
  };
  return Object.entries(figure.params)
    .filter(hidden)
    .map(([name]) => name);
}

export class Fold {
  open = false;
  /** Folded controls that stay in view, so that none vanishes under the reader's hand. */
  revealed: string[] = [];
  readonly #figure: Figure;

  constructor(figure: Figure) {
    this.#figure = figure;
  }

  /** Brings into view what these values change. `afresh` folds the rest away again. */
  reveal(values: AnyValues, afresh: boolean): void {
    const kept = afresh ? [] : this.revealed;
    this.revealed = [...new Set([...kept, ...hiddenChanges(this.#figure, values)])];
  }

  toggle(values: AnyValues): void {
    this.open = !this.open;
    this.reveal(values, true);
  }
}
