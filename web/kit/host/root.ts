import type { Figure } from "../figure/figure.ts";
import { keepColours } from "./dark-reader.ts";
import { keepGestures } from "./gestures.ts";
import { adoptStyles } from "./styles.ts";
import { guardSliders } from "./touch.ts";

/** A figure's shadow root, with its styles and its guards against the page around it. */
export function openRoot(element: HTMLElement, figure: Figure): ShadowRoot {
  const root = element.attachShadow({ mode: "open" });
  adoptStyles(root, figure);
  keepColours(root);
  keepGestures(root);
  guardSliders(root);
  return root;
}
