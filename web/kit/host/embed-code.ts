/** What embed code needs to know: where the files will live, and how high a frame must be. */
import type { Heights } from "../figure/figure.ts";
import { NARROW_BELOW } from "../figure/frame.ts";
import { COMMON_FONT } from "./export-text.ts";

/** Where the files will live. It is one choice for all the figures on a page. */
let typed = "/matrix-memory/";

/** A page that asks for the folder itself, as the gallery does, marks its field. */
function pageField(): HTMLInputElement | null {
  return document.querySelector("input[data-mm-folder]");
}

export function embedFolder(): string {
  return pageField()?.value ?? typed;
}

export function chooseEmbedFolder(folder: string): void {
  typed = folder;
  const field = pageField();
  if (!field) return;
  field.value = folder;
  field.dispatchEvent(new Event("input"));
}

/** What a frame leaves of a 390 px phone. */
const PHONE_WIDTH = 342;
/** Room for the caption, margins and larger touch targets that a figure gains in a frame. */
const MARGINS = 120;

/** The heights at which an iframe holds the figure unscaled, from a phone's width up. */
export function frameHeight(element: HTMLElement, drawing: Heights): Heights {
  const shell = element.shadowRoot?.querySelector(".mm");
  if (!shell) return { wide: drawing.wide + MARGINS, narrow: drawing.narrow + MARGINS };
  // A copy is measured, since resizing the figure itself could move the page.
  const copy = shell.cloneNode() as HTMLElement;
  const parts = shell.querySelectorAll(".before, .controls:not(.folded)");
  copy.append(...[...parts].map((part) => part.cloneNode(true)));
  Object.assign(copy.style, { position: "fixed", visibility: "hidden", fontFamily: COMMON_FONT });
  shell.after(copy);
  const around = (width: number): number => {
    copy.style.width = `${width}px`;
    return copy.offsetHeight;
  };
  const wide = drawing.wide + around(NARROW_BELOW) + MARGINS;
  const narrow = drawing.narrow + around(PHONE_WIDTH) + MARGINS;
  copy.remove();
  return { wide, narrow };
}
