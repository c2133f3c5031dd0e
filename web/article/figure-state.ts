/** An article figure's settings, as the query `figure=NAME&ATTRIBUTE=…`, with `at=ID` for a repeat. */
import { queryOf } from "../kit/figure/links.ts";
import type { Work } from "../kit/host/kept-work.ts";
import { articleFigures, startFigure } from "./figure-code.ts";

/** Each figure's attributes as the article wrote them. */
const OPENING = new Map(
  articleFigures().map((element) => [
    element,
    new Map([...element.attributes].map(({ name, value }) => [name, value])),
  ]),
);

function settingsOf(element: Element): string[] {
  const { observedAttributes = [] } = element.constructor as { observedAttributes?: string[] };
  return observedAttributes.filter((name) => name !== "autorun");
}

export function attributesOf(element: Element): Record<string, string> {
  const settings = settingsOf(element).filter((name) => element.hasAttribute(name));
  return Object.fromEntries(settings.map((name) => [name, element.getAttribute(name) ?? ""]));
}

export function stateOf(element: Element): string {
  const figure = element.localName.replace(/^mm-/, "");
  const entries: Record<string, string> = { figure, ...attributesOf(element) };
  const id = element.parentElement?.id;
  if (id && id !== figure) entries.at = id;
  return queryOf(entries);
}

/** Gives exactly this state: what it leaves out, as older links do, is as the article wrote it. */
export async function applyState(
  element: Element,
  state: URLSearchParams,
  work?: Work,
): Promise<void> {
  // A figure must first see the article's settings, which are those that its reset returns to.
  if (!element.matches(":defined")) {
    if (OPENING.has(element)) void startFigure(element);
    await customElements.whenDefined(element.localName);
  }
  const opening = new Map(OPENING.get(element));
  // A link with settings but no `show` was made when the figure drew everything, and still means that.
  const { whole } = element.constructor as { whole?: string };
  if (whole && !state.has("at") && settingsOf(element).some((name) => state.has(name)))
    opening.set("show", whole);
  for (const setting of [...settingsOf(element), "autorun"]) {
    const text = state.get(setting) ?? opening.get(setting);
    if (text === undefined) element.removeAttribute(setting);
    else element.setAttribute(setting, text);
  }
  if (work) Object.assign(element, { readersWork: work });
}
