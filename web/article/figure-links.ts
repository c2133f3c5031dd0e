/** The settings that figures have been given, by the reader or by a link `#figure=NAME&ATTRIBUTE=…`. */
import type { Work } from "../kit/host/kept-work.ts";
import { applyState, stateOf } from "./figure-state.ts";

export interface Setting {
  query: string;
  /** The reader made it, on this page. Otherwise it came with an address. */
  own: boolean;
  /** Left out, the setting is an example, and the figure keeps any work that it replaces. */
  work?: Work | undefined;
}

type FigureElement = Element & { readersWork?: Work };

/** `awaited` while the figure's code is loading, when its element cannot give its settings yet. */
const settings = new Map<Element, Setting & { awaited: boolean }>();

/** The article's figures, or the gallery's. */
export function isFigure(target: unknown): target is Element {
  return target instanceof Element && target.localName.startsWith("mm-");
}

function uses(name: string): Element[] {
  return [...document.getElementsByTagName(`mm-${name}`)].filter(
    (one) => !one.closest(".exercise"),
  );
}

/** The figure that an address or a query names, if the page has it. */
export function figureIn(address: string): FigureElement | undefined {
  const link = new URLSearchParams(address.replace(/^#/, ""));
  const name = link.get("figure") ?? "";
  const id = link.get("at") ?? name;
  return uses(name).find((element) => element.parentElement?.id === id) ?? uses(name)[0];
}

export function sayIfMissing(hash: string): void {
  const name = new URLSearchParams(hash.slice(1)).get("figure");
  if (name === null || figureIn(hash)) return;
  const notice = document.querySelector(".missing") ?? document.createElement("p");
  notice.className = "missing";
  notice.setAttribute("role", "status");
  notice.textContent = `This link asks for a figure, “${name.slice(0, 40)}”, that is not on this page.`;
  document.querySelector(".title")?.append(notice);
}

export function setFigure({ query, own, work }: Setting): void {
  const figure = figureIn(query);
  if (!figure) return;
  // One figure stands in a fold.
  figure.closest("details")?.setAttribute("open", "");
  const setting = { query, own, work: work ?? settingOf(figure)?.work, awaited: true };
  settings.set(figure, setting);
  void applyState(figure, new URLSearchParams(query), work).then(() => (setting.awaited = false));
}

/** What a link holds may be the reader's work of another day, so it is kept as such. */
export function openLink(query: string): void {
  setFigure({ query, own: false, work: { mine: true, kept: [] } });
}

/** Returns the figure that a query names to the settings that the article gave it. */
export function resetFigure(query: string): void {
  const place = [...new URLSearchParams(query)].filter(([name]) => ["figure", "at"].includes(name));
  setFigure({ query: new URLSearchParams(place).toString(), own: true });
}

export function noteEdit(figure: Element): void {
  settings.set(figure, { query: stateOf(figure), own: true, awaited: false });
}

/** Asks the figure afresh, since Play and runs move on without an edit. */
export function settingOf(figure: FigureElement): Setting | undefined {
  const setting = settings.get(figure);
  if (!setting) return undefined;
  const { query, own, work, awaited } = setting;
  return awaited ? { query, own, work } : { query: stateOf(figure), own, work: figure.readersWork };
}

export function allSettings(): Setting[] {
  return [...settings.keys()].flatMap((figure) => settingOf(figure) ?? []);
}
