/** Loads the code of a page's figures. Until it comes, each shows its poster. */
import { defineElement, failureNotice } from "../elements/on-demand.ts";
import { reasonOf } from "../kit/text/words.ts";

/** How far ahead of the screen a figure's code is fetched. */
const LEAD = "300px";

/** The figures that the page shows, in order. */
export function articleFigures(): Element[] {
  return [...document.querySelectorAll("figure > [data-article]")];
}

/** A shadow root cannot refer to the page's shared outlines: see scripts/site/poster.ts. */
function spellOut(use: Element): void {
  const path = document.querySelector(use.getAttribute("href") ?? "")?.cloneNode() as Element;
  path.removeAttribute("id");
  for (const { name, value } of use.attributes) if (name !== "href") path.setAttribute(name, value);
  use.replaceWith(path);
}

/** Every use of the figure leaves its poster as the element is defined. */
export function bringToLife(name: string, progress?: (share: number) => void): Promise<void> {
  document.querySelectorAll(`mm-${name} .poster use`).forEach(spellOut);
  return defineElement(name, { progress });
}

export async function startFigure(element: Element): Promise<void> {
  const stage = element.querySelector(".stage");
  if (element.matches(":defined") || stage?.querySelector("progress")) return;
  const bar = document.createElement("progress");
  bar.setAttribute("aria-label", "Loading");
  bar.value = 0;
  stage?.append(bar);
  element.querySelector(".message.error")?.remove();
  element.setAttribute("status", "waiting");
  try {
    await bringToLife(element.localName.slice(3), (share) => (bar.value = share));
  } catch (error) {
    // One lost connection fails them all.
    const retry = (): void => startFigures(articleFigures());
    stage?.after(failureNotice(`This is only a still picture. ${reasonOf(error)}`, retry));
    element.setAttribute("status", "error");
  }
  bar.remove();
}

function startFigures(elements: readonly Element[]): void {
  for (const element of elements) void startFigure(element);
}

/** Starts each figure as it nears the screen. */
export function startOnSight(): void {
  const sight = new IntersectionObserver(
    (entries) => {
      const near = entries.flatMap(({ isIntersecting, target }) => (isIntersecting ? target : []));
      for (const figure of near) sight.unobserve(figure);
      startFigures(near);
    },
    { rootMargin: LEAD },
  );
  for (const figure of articleFigures()) sight.observe(figure);
}
