/**
 * A scroll never changes anything. So a finger on a slider or a handle counts only once it has
 * shown that it is not scrolling.
 */

/** How far a finger goes before it shows its direction, in px. */
const SLOP = 12;

export type Intent = "unknown" | "slide" | "scroll";

export function intentOf(landing: PointerEvent, now: PointerEvent): Intent {
  if (now.type === "pointercancel") return "scroll";
  const across = Math.abs(now.clientX - landing.clientX);
  const down = Math.abs(now.clientY - landing.clientY);
  if (Math.max(across, down) <= SLOP) return "unknown";
  return across > down ? "slide" : "scroll";
}

interface Touch {
  landing: PointerEvent;
  meant: Intent;
  /** The slider's value when the finger landed, and the one that the finger is over. */
  before: string;
  over: string;
}

/** A browser moves a slider as soon as a finger lands on it. This holds it back until a slide or a tap. */
export function guardSliders(root: Document | ShadowRoot): void {
  const touches = new WeakMap<EventTarget, Touch>();

  function land(event: PointerEvent, slider: HTMLInputElement): void {
    const { value } = slider;
    if (event.pointerType === "mouse" || slider.disabled) touches.delete(slider);
    else touches.set(slider, { landing: event, meant: "unknown", before: value, over: value });
  }

  function follow(event: PointerEvent, slider: HTMLInputElement): void {
    const touch = touches.get(slider);
    if (touch?.meant !== "unknown") return;
    touch.meant = event.type === "pointerup" ? "slide" : intentOf(touch.landing, event);
    if (touch.meant !== "slide") return;
    // The browser tells of no tap on the thumb where it rests, but that too is a choice.
    slider.value = touch.over;
    slider.dispatchEvent(new Event("input", { bubbles: true }));
  }

  function hold(event: Event, slider: HTMLInputElement): void {
    const touch = touches.get(slider);
    if (!touch || touch.meant === "slide") return;
    event.stopPropagation();
    touch.over = slider.value;
    slider.value = touch.before;
  }

  function on<E extends Event>(
    types: string[],
    act: (event: E, on: HTMLInputElement) => void,
  ): void {
    const listener = (event: Event): void => {
      const { target } = event;
      if (target instanceof HTMLInputElement && target.type === "range") act(event as E, target);
    };
    for (const type of types)
      root.addEventListener(type, listener, { capture: true, passive: true });
  }

  on(["pointerdown"], land);
  on(["pointermove", "pointerup", "pointercancel"], follow);
  on(["input"], hold);
  // Keys and screen readers move a slider with no pointer, so a touch must not outlast its finger.
  on(["touchend", "touchcancel", "keydown"], (_event, slider) => touches.delete(slider));
}
