import { guardSliders } from "../kit/host/touch.ts";
import { followContents } from "./contents.ts";
import { offerDefinitions } from "./definitions.ts";
import { articleFigures, startFigure, startOnSight } from "./figure-code.ts";
import { forward } from "./place.ts";
import { askQuestions } from "./learning/index.ts";
import { addressedPlace, afterOpening, figureFrom } from "./opening.ts";
import { unfoldForPrint } from "./printing.ts";
import { followReader } from "./reading.ts";
import { isSettling, nextFrame, pause, settle, settleAround } from "./settling.ts";
import { isSteering } from "./steering.ts";
import { offerThemes } from "./theme.ts";

/** What scrolls sideways must be reachable by keyboard; what does not should cost no tab stop. */
function focusScrollers(): void {
  const observer = new ResizeObserver((entries) => {
    const scrolls = entries.map(({ target }) => target.scrollWidth > target.clientWidth);
    entries.forEach(({ target }, i) => {
      if (scrolls[i]) target.setAttribute("tabindex", "0");
      else target.removeAttribute("tabindex");
    });
  });
  for (const block of document.querySelectorAll(".katex-display, .table, pre"))
    observer.observe(block);
}

const { classList } = document.documentElement;
const allowAllFonts = (): void => classList.add("all-fonts");

function wire(): void {
  // A phrase becomes a link only now, since without a script it could do nothing.
  for (const phrase of document.querySelectorAll<HTMLAnchorElement>(".phrase"))
    phrase.href = `#${phrase.dataset.sets}`;
  guardSliders(document);
  askQuestions();
  offerDefinitions();
  unfoldForPrint();
}

function takePlace(): void {
  followReader();
  followContents();
  classList.remove("returning");
}

/** Does first what the reader's first screen needs, and each step in a task of its own. */
async function open(): Promise<void> {
  const place = addressedPlace();
  const first = figureFrom(place);
  const live = first && afterOpening();
  if (first) void startFigure(first);
  addEventListener("scroll", allowAllFonts, { once: true });
  await pause();
  wire();
  for (const one of new Set([place, first])) if (one) await settleAround(one);
  // The address may have changed meanwhile.
  if (forward()) return;
  takePlace();
  // Even its neighbours wait for the first figure, unless the reader moves on.
  const moved = new Promise((resolve) =>
    addEventListener("scroll", () => isSteering() || resolve(0)),
  );
  await Promise.race([live, moved]);
  startOnSight();
  await live;
}

/** A reader who returns has the files already, and should be at their place at once. */
function resume(): void {
  wire();
  takePlace();
  startOnSight();
}

async function loadTheRest(): Promise<void> {
  allowAllFonts();
  await settle();
  focusScrollers();
  // Together, they would all be laid out again in one frame.
  for (const figure of articleFigures()) {
    if (figure.matches(":defined, [status=error]")) continue;
    await startFigure(figure);
    await nextFrame();
  }
}

offerThemes();
if (!forward()) void Promise.resolve(isSettling ? open() : resume()).then(loadTheRest);
