/** What is remembered of one visit to a page, through reloads, Back and Forward. */
import type { Setting } from "./figure-links.ts";
import type { Place } from "./place.ts";

const VERSION = 1;

/** One step of the browser's history. Links are given by their order in the page. */
export interface Entry {
  place?: Place;
  hash?: string;
  /** The link by which the reader left, which takes the focus when they return. */
  exit?: number;
  /** The phrase that led here, if its sentence had to leave the screen. */
  phrase?: number;
}

/** What all of a tab's visits to a page share, so that no way of returning undoes the reader's work. */
export interface PageState {
  figures: Setting[];
  /** Whether each fold is open. */
  folds: boolean[];
}

/** Places belong to entries. */
export interface Visit extends PageState {
  id: string;
  entries: Entry[];
}

/** Hosts serve one page under several addresses. */
const PAGE = `page-${location.pathname.replace(/(index)?\.html$/, "")}`;

/** `history.state`. It holds the visit itself only where storage is blocked. */
interface Stamp {
  version: typeof VERSION;
  id: string;
  entry: number;
  visit?: Visit;
}

/** The length of the history at the last save. */
let steps = 0;

function readStamp(): Stamp | undefined {
  const stamp = history.state as Stamp | null;
  return stamp?.version === VERSION ? stamp : undefined;
}

function storageKey(name: string): string {
  return `matrix-memory-visit-${VERSION}-${name}`;
}

function stored<T>(name: string): T | undefined {
  try {
    return (JSON.parse(sessionStorage.getItem(storageKey(name)) ?? "null") as T) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Storage can be written as the page goes, or after Back, when `history.state` no longer can. */
function store(name: string, value: unknown): boolean {
  try {
    sessionStorage.setItem(storageKey(name), JSON.stringify(value));
    return true;
  } catch {
    return false;
  }
}

function wasReloaded(): boolean {
  const [load] = performance.getEntriesByType("navigation") as PerformanceNavigationTiming[];
  return load?.type === "reload";
}

/** WebKit drops `history.state` if the address is written during a reload, of which iOS gives no warning. */
function recoverStamp(): void {
  const last = stored<{ stamp: Stamp; time: number }>(location.pathname);
  if (wasReloaded() && last && last.time >= performance.timeOrigin)
    history.replaceState(last.stamp, "");
}

/** The visit that this page is returning to, or else a new one. */
export function openVisit(): Visit {
  if (history.state === null) recoverStamp();
  const stamp = readStamp();
  const earlier = stamp && (stamp.visit ?? stored<Visit>(stamp.id));
  return (
    earlier ?? { id: Math.random().toString(36).slice(2), entries: [], figures: [], folds: [] }
  );
}

/** As the latest visit to this page left it. */
export function latestState(): PageState | undefined {
  return readStamp()?.visit ?? stored<Visit>(stored<string>(PAGE) ?? "");
}

/** The entry that the browser is at, unless that is new. */
export function currentEntry(visit: Visit): Entry | undefined {
  const stamp = readStamp();
  return stamp?.id === visit.id ? visit.entries[stamp.entry] : undefined;
}

/**
 * After a reload, WebKit may also drop the state of the steps around it. A jump that followed no
 * link and added no step is then known by its address.
 */
export function unmarkedEntry(visit: Visit, from: Entry): Entry | undefined {
  const stepped = history.state === null && from.exit === undefined && history.length === steps;
  if (!stepped || !wasReloaded()) return undefined;
  return visit.entries.findLast((entry) => entry !== from && entry.hash === location.hash);
}

/** Saves the visit, and marks the browser's step as `entry`, with `hash` as its address if given. */
export function saveVisit(visit: Visit, entry: Entry, hash = location.hash): void {
  if (!visit.entries.includes(entry)) visit.entries.push(entry);
  entry.hash = hash;
  steps = history.length;
  const stamp: Stamp = { version: VERSION, id: visit.id, entry: visit.entries.indexOf(entry) };
  store(location.pathname, { stamp, time: Date.now() });
  if (!store(visit.id, visit)) stamp.visit = visit;
  else store(PAGE, visit.id);
  // The browser would restore an offset, which is wrong once things above have other heights.
  // WebKit does not hand this on to new steps.
  history.scrollRestoration = "manual";
  if (hash === location.hash && JSON.stringify(stamp) === JSON.stringify(history.state)) return;
  try {
    history.replaceState(stamp, "", hash || undefined);
  } catch {
    // Browsers ration history updates. The next save makes up for this one.
  }
}
