/** Keeps the address and the figures in step: `#figure=NAME&ATTRIBUTE=…`, with `at=ID` for a repeat. */
import { queryOf } from "../kit/figure/links.ts";

/** The address is written once the reader pauses, since browsers ration history updates. */
const PAUSE_MS = 400;

let pending: ReturnType<typeof setTimeout> | undefined;

function settingsOf(element: Element): string[] {
  const { observedAttributes = [] } = element.constructor as { observedAttributes?: string[] };
  return observedAttributes.filter((name) => name !== "autorun");
}

function findFigure(link: URLSearchParams): Element | undefined {
  const tag = `mm-${link.get("figure") ?? ""}`;
  const uses = [...document.querySelectorAll("figure > [data-article]")].filter(
    ({ localName }) => localName === tag,
  );
  const id = link.get("at") ?? link.get("figure");
  return uses.find((element) => element.parentElement?.id === id) ?? uses[0];
}

function sayMissing(name: string): void {
  const notice = document.querySelector(".missing") ?? document.createElement("p");
  notice.className = "missing";
  notice.setAttribute("role", "status");
  notice.textContent = `This link asks for a figure, “${name.slice(0, 40)}”, that is not on this page.`;
  document.querySelector(".title")?.append(notice);
}

function openLink(hash: string, smooth: boolean): Element | undefined {
  const link = new URLSearchParams(hash.slice(1));
  const name = link.get("figure");
  if (name === null) return undefined;
  const element = findFigure(link);
  if (!element) {
    sayMissing(name);
    return undefined;
  }
  clearTimeout(pending);
  for (const setting of [...settingsOf(element), "autorun"]) {
    const text = link.get(setting);
    if (text !== null) element.setAttribute(setting, text);
  }
  const moves = smooth && !matchMedia("(prefers-reduced-motion: reduce)").matches;
  element.scrollIntoView({
    block: smooth ? "nearest" : "start",
    behavior: moves ? "smooth" : "instant",
  });
  return element;
}

function writeAddress(element: Element): void {
  const figure = element.localName.replace(/^mm-/, "");
  const entries: Record<string, string> = { figure };
  for (const name of settingsOf(element)) entries[name] = element.getAttribute(name) ?? "";
  const id = element.parentElement?.id;
  if (id && id !== figure) entries.at = id;
  history.replaceState(null, "", `#${queryOf(entries)}`);
}

export function followLinks(): void {
  openLink(location.hash, false);
  addEventListener("hashchange", () => openLink(location.hash, false));
  document.addEventListener("change", ({ target }) => {
    if (!(target instanceof Element) || !target.hasAttribute("data-article")) return;
    clearTimeout(pending);
    pending = setTimeout(() => writeAddress(target), PAUSE_MS);
  });
  document.addEventListener("click", (event) => {
    const phrase = (event.target as Element).closest<HTMLAnchorElement>("a.phrase");
    if (!phrase || event.metaKey || event.ctrlKey || event.shiftKey) return;
    event.preventDefault();
    const element = openLink(phrase.hash, true);
    if (element) writeAddress(element);
  });
}
