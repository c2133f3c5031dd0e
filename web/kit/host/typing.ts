import type { Figure } from "../figure/figure.ts";
import type { AnyValues, Slider } from "../figure/params.ts";

interface Owner {
  values: () => AnyValues;
  edit: (changes: AnyValues) => void;
  redraw: () => void;
}

/** What becomes of a typed number. */
export class Typing {
  /** Why the last one was not taken. */
  refusal: string | undefined;
  readonly #figure: Figure;
  readonly #owner: Owner;

  constructor(figure: Figure, owner: Owner) {
    this.#figure = figure;
    this.#owner = owner;
  }

  /** A figure may allow only some of a slider's range, such as the sizes that it measures. */
  enter(param: string, value: number): void {
    const taken = (asked: number): boolean => {
      const allowed = this.#figure.constrain?.({ ...this.#owner.values(), [param]: asked });
      return (allowed?.[param] ?? asked) === asked;
    };
    if (taken(value)) return this.#owner.edit({ [param]: value });
    const { label, control } = this.#figure.params[param];
    const { stops, show } = control as Slider;
    const nearest = [
      stops.findLast((one) => one < value && taken(one)),
      stops.find((one) => one > value && taken(one)),
    ];
    const offers = nearest.filter((one) => one !== undefined).map((one) => show(one));
    this.refuse(`${label} cannot be ${show(value)} here. Try ${offers.join(" or ")}.`);
  }

  refuse(reason: string): void {
    this.refusal = reason;
    this.#owner.redraw();
  }
}
