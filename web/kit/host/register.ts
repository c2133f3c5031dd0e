import type { Figure } from "../figure/figure.ts";
import { attributeName } from "../figure/params.ts";
import { FigureElement } from "./element.ts";

/** Defines `<mm-NAME>` for each figure. A second copy of the script leaves the first in charge. */
export function register(figures: readonly Figure[]): void {
  for (const figure of figures) {
    const tag = `mm-${figure.name}`;
    if (customElements.get(tag)) continue;
    customElements.define(
      tag,
      class extends FigureElement {
        static readonly observedAttributes = [
          ...Object.keys(figure.params).map(attributeName),
          "autorun",
        ];

        constructor() {
          super(figure);
        }
      },
    );
  }
}
