/** matrix-memory-loader.js: fetches only the figures that a page has, or gains later. */
import { defineElement, failureNotice } from "../elements/on-demand.ts";
import { reasonOf } from "../kit/text/words.ts";

/** Every figure's name, with the page that shows it. The build finds them in the chapters. */
declare const FIGURE_HOMES: Record<string, string>;

/** Each snippet has its own script tag. A second loader would start workers of its own. */
const LOADING = Symbol.for("matrix-memory-loader");

const UNDEFINED = `:is(${Object.keys(FIGURE_HOMES)
  .map((name) => `mm-${name}`)
  .join()}):not(:defined)`;

async function start(element: Element): Promise<void> {
  const name = element.localName.slice("mm-".length);
  element.querySelector(":scope > .message.error")?.remove();
  element.setAttribute("status", "waiting");
  try {
    await defineElement(name, { home: FIGURE_HOMES[name] });
  } catch (error) {
    if (element.matches(":defined, [status=error]")) return;
    // One lost connection fails them all.
    element.append(failureNotice(reasonOf(error), () => startWithin(document)));
    element.setAttribute("status", "error");
  }
}

function startWithin(root: ParentNode): void {
  if (root instanceof Element && root.matches(UNDEFINED)) void start(root);
  for (const element of root.querySelectorAll(UNDEFINED)) void start(element);
}

if (!(LOADING in document)) {
  Object.assign(document, { [LOADING]: true });
  startWithin(document);
  new MutationObserver((changes) => {
    for (const { addedNodes } of changes)
      for (const node of addedNodes) if (node instanceof Element) startWithin(node);
  }).observe(document, { childList: true, subtree: true });
}
