import { guardSliders } from "../kit/host/touch.ts";
import { followContents } from "./contents.ts";
import { offerDefinitions } from "./definitions.ts";
import { articleFigures, startFigures } from "./figure-code.ts";
import { forward } from "./place.ts";
import { askQuestions } from "./learning/index.ts";
import { afterOpening, openingFigure } from "./opening.ts";
import { loadFoldedFonts, unfoldForPrint } from "./printing.ts";
import { followReader } from "./reading.ts";
import { settle } from "./settling.ts";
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

async function loadTheRest(): Promise<void> {
  document.documentElement.classList.add("all-fonts");
  startFigures(articleFigures());
  await settle();
  focusScrollers();
  // These fonts must not hold up the first figure.
  if (openingFigure) loadFoldedFonts();
  else document.addEventListener("result", loadFoldedFonts, { once: true });
}

function begin(): void {
  // A phrase becomes a link only now, since without a script it could do nothing.
  for (const phrase of document.querySelectorAll<HTMLAnchorElement>(".phrase"))
    phrase.href = `#${phrase.dataset.sets}`;
  guardSliders(document);
  askQuestions();
  followReader();
  followContents();
  offerDefinitions();
  document.documentElement.classList.remove("returning");
  void afterOpening().then(loadTheRest);
  unfoldForPrint();
}

offerThemes();
if (!forward()) {
  if (openingFigure) startFigures([openingFigure]);
  // With no place to restore, the first layout can have a task of its own.
  if (document.documentElement.classList.contains("settling")) setTimeout(begin);
  else begin();
}
