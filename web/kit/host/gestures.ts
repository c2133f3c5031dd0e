/** Keys and drags that a figure uses stay with it, or a slide deck would act on them too. */

const TYPED_IN = "textarea, select, input[type=text]";
const DRAGGED = ".handle, input[type=range]";

export function usesKey(event: KeyboardEvent, target: Element): boolean {
  const { key } = event;
  if (event.defaultPrevented) return true;
  if (target.matches(TYPED_IN)) return key !== "Tab" && key !== "Escape";
  if (target.matches(DRAGGED)) return /^(Arrow|Page|Home$|End$)/.test(key);
  if (target.matches("button, input, a") && (key === " " || key === "Enter")) return true;
  // Also a list that scrolls, and the drawing's readout when a key is released.
  return target.matches("[tabindex='0']") && key.startsWith("Arrow");
}

export function keepGestures(root: ShadowRoot): void {
  for (const type of ["keydown", "keypress", "keyup"]) {
    root.addEventListener(type, (event) => {
      if (usesKey(event as KeyboardEvent, event.target as Element)) event.stopPropagation();
    });
  }
  const keepDrag = (event: Event): void => {
    const byMouse = event instanceof PointerEvent && event.pointerType !== "touch";
    if (!byMouse && (event.target as Element).matches(DRAGGED)) event.stopPropagation();
  };
  for (const type of ["pointerdown", "pointermove", "touchstart", "touchmove"])
    root.addEventListener(type, keepDrag, { passive: true });
}
