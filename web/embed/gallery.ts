/** Keeps each snippet in the gallery in step with its figure, and copies it. */
import { attributeMarkup, leftOut, leftOutWarning } from "../kit/figure/links.ts";
import "./gallery.css";

type FigureElement = HTMLElement & { toCSV(): string };

const folderInput = document.querySelector("#folder") as HTMLInputElement;
// The figures' menus share this field.
folderInput.dataset.mmFolder = "";
const loaderInput = document.querySelector("#loader") as HTMLInputElement;

/** The snippet as built, with the reader's folder and the settings that they have changed. */
function updatedSnippet(original: string, figure: FigureElement): string {
  const template = document.createElement("template");
  template.innerHTML = original;
  const [, element] = template.content.children;
  const folder = folderInput.value.trim().replace(/(?<=[^/])$/, "/");
  const settings = Object.fromEntries(
    [...element.attributes].map(({ name, value }) => [name, figure.getAttribute(name) ?? value]),
  );
  const script = loaderInput.checked ? "matrix-memory-loader.js" : "matrix-memory.js";
  return `<script${attributeMarkup({ src: folder + script })} defer></script>
<${element.localName}${attributeMarkup(settings)}></${element.localName}>`;
}

function warnOfOwnData(figure: FigureElement, warning: HTMLElement): void {
  const { noun = "", param = "" } = warning.dataset;
  const own = leftOut({ noun, param }, { [param]: figure.getAttribute(param) });
  warning.textContent = own === undefined ? "" : leftOutWarning(own, "code");
}

async function copy(snippet: HTMLElement, button: HTMLButtonElement): Promise<void> {
  try {
    await navigator.clipboard.writeText(snippet.textContent);
    button.textContent = "Copied";
  } catch {
    getSelection()?.selectAllChildren(snippet);
    button.textContent = "Selected: copy it yourself";
  }
}

/** The columns come from a real export, so they cannot drift from it. */
function showColumns(figure: FigureElement, columns: HTMLElement): void {
  new MutationObserver(() => {
    if (figure.getAttribute("status") !== "ready") return;
    columns.textContent = figure.toCSV().split("\n", 1)[0].replaceAll(",", ", ");
    (columns.parentElement as HTMLElement).hidden = false;
  }).observe(figure, { attributeFilter: ["status"] });
}

for (const section of document.querySelectorAll(".gallery section")) {
  const figure = section.querySelector(`mm-${section.id}`) as FigureElement;
  const snippet = section.querySelector("pre code") as HTMLElement;
  const button = section.querySelector("button") as HTMLButtonElement;
  const warning = section.querySelector<HTMLElement>(".left-out");
  const original = snippet.textContent;
  const refresh = (): void => {
    snippet.textContent = updatedSnippet(original, figure);
    button.textContent = "Copy code";
    if (warning) warnOfOwnData(figure, warning);
  };
  // Play moves a setting without an edit.
  for (const type of ["change", "result"]) figure.addEventListener(type, refresh);
  for (const input of [folderInput, loaderInput]) input.addEventListener("input", refresh);
  button.addEventListener("click", () => void copy(snippet, button));
  button.hidden = false;
  refresh();
  showColumns(figure, section.querySelector(".columns") as HTMLElement);
}
