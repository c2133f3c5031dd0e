/**
 * Restores the page after Back, Forward or a reload. The browser's own restoring is off, since a
 * scroll offset goes stale when fonts, folds or figures change height.
 *
 * The place is kept for each step of the history. Every figure's settings and the open folds are
 * kept for as long as the tab, so neither Back nor a link undoes an edit, though Back does step
 * between pasted links.
 */
import {
  allSettings,
  figureIn,
  isFigure,
  noteEdit,
  openLink,
  sayIfMissing,
  setFigure,
  settingOf,
} from "./figure-links.ts";
import { forward, aimAt, placeAt } from "./place.ts";
import { toBoth, toFigure, toStart } from "./framing.ts";
import { steer } from "./steering.ts";
import {
  currentEntry,
  latestState,
  openVisit,
  saveVisit,
  unmarkedEntry,
  type Entry,
} from "./visit.ts";
import { offerWayBack, withdrawWayBack } from "./way-back.ts";

/** The address is written once the reader pauses, since browsers ration history updates. */
const PAUSE_MS = 400;

const visit = openVisit();
const links = [...document.querySelectorAll<HTMLAnchorElement>("main a:not(.poster *)")];
const folds = [
  ...document.querySelectorAll<HTMLDetailsElement>("main details:not(.poster *, .answer)"),
];

let entry: Entry = {};
/** The scroll offset at `entry`. The page may already have jumped when it hears that this was left. */
let offset = 0;
/** The figure whose settings the address should spell out. */
let addressed: Element | undefined;
/** Writing the address while the next page loads would muddle WebKit's history. */
let leaving = false;
let pending: ReturnType<typeof setTimeout> | undefined;

/** False from a jump until the page hears of it. */
function isHere(): boolean {
  return currentEntry(visit) === entry;
}

function record(): void {
  clearTimeout(pending);
  visit.figures = allSettings();
  visit.folds = folds.map(({ open }) => open);
  const setting = addressed?.hasAttribute("data-article") ? settingOf(addressed) : undefined;
  saveVisit(visit, entry, !leaving && setting?.own ? `#${setting.query}` : undefined);
}

function save(): void {
  if (!isHere()) return;
  offset = scrollY;
  entry.place = placeAt(offset);
  record();
}

function saveOnLeaving(): void {
  leaving = true;
  save();
}

function saveSoon(): void {
  clearTimeout(pending);
  pending = setTimeout(save, PAUSE_MS);
}

function openAddress(): void {
  sayIfMissing(location.hash);
  if (addressed) openLink(location.hash.slice(1));
  const target = addressed ?? document.getElementById(location.hash.slice(1));
  if (target) steer(() => toStart(target));
}

function resume({ place, exit, phrase }: Entry): void {
  // Back steps between pasted links, but never over what the reader has done since.
  const setting = addressed && settingOf(addressed);
  const query = location.hash.slice(1);
  if (addressed && !setting?.own && setting?.query !== query) openLink(query);
  const origin = links[phrase ?? -1] as HTMLAnchorElement | undefined;
  const figure = origin && figureIn(origin.hash);
  if (figure) offerWayBack(figure, origin);
  if (place) steer(aimAt(place));
  links[exit ?? -1]?.focus({ preventScroll: true });
}

function arrive(): void {
  leaving = false;
  const known = currentEntry(visit) ?? unmarkedEntry(visit, entry);
  entry = known ?? {};
  addressed = figureIn(location.hash);
  withdrawWayBack();
  if (known) resume(known);
  else openAddress();
  delete entry.exit;
  offset = scrollY;
  record();
}

function onJump(): void {
  if (isHere() || forward()) return;
  entry.place = placeAt(offset);
  arrive();
}

/** Makes the figure a step of the history, so that Back returns to the sentence. */
function leaveSentence(figure: Element, phrase: HTMLAnchorElement): void {
  entry.exit = links.indexOf(phrase);
  history.pushState(null, "", phrase.hash);
  entry = { phrase: links.indexOf(phrase) };
  offerWayBack(figure, phrase).focus({ preventScroll: true });
}

function followPhrase(figure: Element, phrase: HTMLAnchorElement): void {
  // A phrase spells out its figure's whole state.
  setFigure({ query: phrase.hash.slice(1), own: true });
  leaving = false;
  withdrawWayBack();
  delete entry.phrase;
  let left = false;
  // The new settings may make the figure taller, so whether both fit is asked again each time.
  const aim = (): number => {
    const shift = left ? undefined : toBoth(figure, phrase);
    if (shift === undefined && !left) {
      left = true;
      leaveSentence(figure, phrase);
      addressed = figure;
      record();
    }
    return shift ?? toFigure(figure);
  };
  steer(aim, { glide: true });
  addressed = figure;
  record();
}

function onClick(event: MouseEvent): void {
  const link = (event.target as Element).closest("a");
  if (!link || event.metaKey || event.ctrlKey || event.shiftKey) return;
  const figure = link.matches(".phrase") ? figureIn(link.hash) : undefined;
  if (!figure) entry.exit = links.indexOf(link);
  save();
  if (!figure) return;
  event.preventDefault();
  followPhrase(figure, link);
}

/** A page that the browser kept in memory may be behind a later visit to it. */
function restore(): void {
  const state = latestState() ?? visit;
  const present = allSettings().map((setting) => JSON.stringify(setting));
  folds.forEach((fold, i) => (fold.open = state.folds[i] ?? fold.open));
  state.figures.filter((setting) => !present.includes(JSON.stringify(setting))).forEach(setFigure);
  arrive();
}

export function followReader(): void {
  restore();

  addEventListener("popstate", onJump);
  addEventListener("hashchange", onJump);
  addEventListener("scroll", () => {
    if (isHere()) offset = scrollY;
    saveSoon();
  });
  addEventListener("beforeunload", saveOnLeaving);
  addEventListener("pagehide", saveOnLeaving);
  addEventListener("pageshow", ({ persisted }) => persisted && restore());
  // A phone may discard a hidden tab without a word.
  document.addEventListener("visibilitychange", () => document.hidden && saveOnLeaving());
  document.addEventListener("click", onClick);
  document.addEventListener("toggle", saveSoon, { capture: true });
  document.addEventListener("result", saveSoon);
  document.addEventListener("change", ({ target }) => {
    if (!isFigure(target)) return;
    noteEdit(target);
    addressed = target;
    leaving = false;
    saveSoon();
  });
}
