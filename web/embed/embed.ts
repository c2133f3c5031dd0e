/** embed.html: shows the figure that the address names, fitted to its frame. */
import { replaceDarkReader } from "../kit/host/dark-reader.ts";
import "./embed.css";
import { FrameFitter } from "./fit.ts";

type FigureClass = CustomElementConstructor & { observedAttributes: string[] };

function explain(name: string | null): HTMLElement {
  const message = document.createElement("p");
  const gallery = Object.assign(document.createElement("a"), {
    href: "gallery.html",
    target: "_blank",
    textContent: "The gallery",
  });
  const problem = name
    ? `There is no figure named “${name.slice(0, 60)}”.`
    : "Name a figure in the address, as in embed.html?figure=recall-bars.";
  message.setAttribute("role", "alert");
  message.append(`${problem} `, gallery, " lists them all.");
  return message;
}

/** Text comes in the fragment, so that no request carries it. */
function settingsInAddress(): URLSearchParams {
  return new URLSearchParams(`${location.hash.slice(1)}&${location.search.slice(1)}`);
}

function createFigure(query: URLSearchParams): HTMLElement {
  const name = query.get("figure");
  const Figure = customElements.get(`mm-${name}`) as FigureClass | undefined;
  if (!Figure) return explain(name);
  const figure = new Figure();
  const apply = (settings: URLSearchParams): void => {
    // Only the figure's own attributes: an address must not be able to set `onclick` or `style`.
    for (const attribute of Figure.observedAttributes) {
      const value = settings.get(attribute);
      if (value !== null) figure.setAttribute(attribute, value);
    }
  };
  apply(query);
  // A frame whose address changes only in its fragment does not load again.
  addEventListener("hashchange", () => apply(settingsInAddress()));
  const title = name?.replaceAll("-", " ");
  document.title = `Matrix Memory: ${title}`;
  return figure;
}

const query = settingsInAddress();
// The script is not deferred, so that a dark frame is dark from its first paint.
document.documentElement.dataset.theme = query.get("theme") ?? "light";
replaceDarkReader(() => (document.documentElement.dataset.theme = "dark"));
addEventListener("DOMContentLoaded", () => {
  const main = document.querySelector("main") as HTMLElement;
  main.append(createFigure(query));
  if (parent !== window) new FrameFitter(main).start();
});
