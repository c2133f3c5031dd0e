/** What predictions and exercises share in the page. */

export function questionOf<T>(card: HTMLElement): T {
  return JSON.parse(card.dataset.question ?? "") as T;
}

/** The build wrote every part, so none is missing. */
export function partOf<T extends Element = HTMLElement>(card: Element, selector: string): T {
  return card.querySelector(selector) as T;
}

export function onPress(card: Element, selector: string, act: () => void): void {
  card.querySelector(selector)?.addEventListener("click", act);
}

/** The lead says in words what the tone says in colour. */
export function say(card: Element, tone: "right" | "wrong" | "plain", lead = "", text = ""): void {
  const verdict = partOf(card, ".verdict");
  const strong = Object.assign(document.createElement("strong"), { textContent: lead });
  verdict.dataset.tone = tone;
  verdict.replaceChildren(...(lead ? [strong, " "] : []), text);
}
