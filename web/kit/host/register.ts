import type { Figure } from "../figure/figure.ts";
import { attributeName } from "../figure/params.ts";
import { FigureElement } from "./element.ts";

/**
 * Defines `<mm-NAME>`, whose credit and links lead to the page `home`. A second copy of the script
 * leaves the first in charge.
 */
export function register(figure: Figure, home = "index.html"): void {
  const tag = `mm-${figure.name}`;
  if (customElements.get(tag)) return;
  customElements.define(
    tag,
    class extends FigureElement {
      static readonly observedAttributes = [
        ...Object.keys(figure.params).map(attributeName),
        "autorun",
      ];

      /** The `show` that draws all that the figure first did. */
      static readonly whole = figure.params.show?.initial;

      constructor() {
        super(figure, home);
      }
    },
  );
}
