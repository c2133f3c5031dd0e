import type { Figure } from "../figure/figure.ts";
import type { AnyValues } from "../figure/params.ts";

interface Owner {
  values: () => AnyValues;
  edit: (changes: AnyValues) => void;
  redraw: () => void;
}

/** What becomes of a typed number. */
export class Typing {
  /** Why the last one was not taken as it stood. */
  refusal: string | undefined;
  readonly #figure: Figure;
  readonly #owner: Owner;

  constructor(figure: Figure, owner: Owner) {
    this.#figure = figure;
    this.#owner = owner;
  }

  enter(param: string, value: number): void {
    this.#owner.edit({ [param]: value });
    const taken = this.#owner.values()[param] as number;
    const { label } = this.#figure.params[param];
    if (taken !== value) this.refuse(`${label} cannot be ${value} here. Using ${taken}.`);
  }

  refuse(reason: string): void {
    this.refusal = reason;
    this.#owner.redraw();
  }
}
