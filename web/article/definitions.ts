/** Shows a term's definition, or a citation's reference, beside it: on hover, focus or a press. */
const SOURCES = ".term, .citation a, [data-term]";
/** A pointer that is only passing shows nothing, and one on its way to the card does not lose it. */
const DELAY_MS = 200;
const GAP = 8;

// Screen readers get the same words from `aria-describedby`.
const card = Object.assign(document.createElement("div"), {
  className: "definition",
  hidden: true,
});
card.setAttribute("aria-hidden", "true");

let shownFor: HTMLElement | undefined;
/** Opened by a press, so it stays when the pointer leaves. */
let pinned = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function sourceAt(target: EventTarget | null): HTMLElement | undefined {
  const found = target instanceof Element ? target.closest<HTMLElement>(SOURCES) : null;
  // A letter in any other link is that link's.
  const link = found?.closest<HTMLElement>("a, summary, button");
  return (link ? (link.matches(SOURCES) ? link : null) : found) ?? undefined;
}

function contentFor(source: HTMLElement): Node[] {
  const id = source.getAttribute("aria-describedby") ?? `term-${source.dataset.term}`;
  const found = document.getElementById(id);
  const whole = (found?.matches("li") ? found : found?.parentElement)?.cloneNode(true) as Element;
  for (const part of whole.querySelectorAll("[id]")) part.removeAttribute("id");
  for (const link of whole.querySelectorAll("a")) link.tabIndex = -1;
  return [...whole.childNodes];
}

function hide(): void {
  clearTimeout(timer);
  [shownFor, pinned, card.hidden] = [undefined, false, true];
}

function show(source: HTMLElement): void {
  hide();
  shownFor = source;
  card.replaceChildren(...contentFor(source));
  card.hidden = false;
  card.style.translate = "0";
  const [box] = source.getClientRects();
  const { offsetWidth: width, offsetHeight: height } = card;
  const room = document.documentElement.clientWidth - width - GAP;
  const left = Math.max(GAP, Math.min(room, box.left + (box.width - width) / 2));
  const top =
    box.bottom + height + GAP < innerHeight ? box.bottom + GAP / 2 : box.top - height - GAP / 2;
  card.style.translate = `${Math.round(left + scrollX)}px ${Math.round(top + scrollY)}px`;
}

function onHover({ target, pointerType }: PointerEvent): void {
  if (pointerType === "touch") return;
  const source = sourceAt(target);
  clearTimeout(timer);
  if (source === shownFor || card.contains(target as Node)) return;
  if (source) timer = setTimeout(show, DELAY_MS, source);
  else if (!pinned && !shownFor?.matches(":focus-visible")) timer = setTimeout(hide, DELAY_MS);
}

/** A press opens the card, whose own link leads on. Enter, which has no `detail`, leads on at once. */
function onClick(event: MouseEvent): void {
  const source = sourceAt(event.target);
  const plain = event.detail > 0 && !(event.metaKey || event.ctrlKey || event.shiftKey);
  if (!source || !plain) {
    if (!card.contains(event.target as Node) || (event.target as Element).closest("a")) hide();
    return;
  }
  event.preventDefault();
  event.stopPropagation();
  if (pinned && source === shownFor) return hide();
  show(source);
  pinned = true;
}

export function offerDefinitions(): void {
  document.body.append(card);
  document.addEventListener("pointerover", onHover);
  // Safari on a phone sends no click from plain text unless something near it listens.
  document.querySelector("main")?.addEventListener("click", () => {});
  document.addEventListener("click", onClick, { capture: true });
  document.addEventListener("focusin", ({ target }) => {
    const source = sourceAt(target);
    if (source?.matches(":focus-visible")) show(source);
  });
  document.addEventListener("focusout", ({ relatedTarget }) => {
    if (!pinned && !card.contains(relatedTarget as Node | null)) hide();
  });
  document.addEventListener("keydown", ({ key }) => key === "Escape" && hide());
  addEventListener("resize", hide);
}
