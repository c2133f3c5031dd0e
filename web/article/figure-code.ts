/** Loads the code of a page's figures. Until it comes, each shows its poster. */
import type { Figure } from "../kit/figure/figure.ts";
import { loadCode } from "../kit/load/code.ts";
import type { Watch } from "../kit/load/once.ts";
import { reasonOf } from "../kit/text/words.ts";

const DEFINITIONS = import.meta.glob<{ default: Figure }>([
  "../figures/*.ts",
  "../figures/*/index.ts",
]);

/** The figures that the page shows, in order. */
export function articleFigures(): Element[] {
  return [...document.querySelectorAll("figure > [data-article]")];
}

export async function definitionOf(name: string, watch?: Watch): Promise<Figure> {
  const path = `../figures/${name}`;
  const load = DEFINITIONS[`${path}.ts`] ?? DEFINITIONS[`${path}/index.ts`];
  return (await loadCode(load, watch)).default;
}

/** A shadow root cannot refer to the page's shared outlines: see scripts/site/poster.ts. */
function spellOut(use: Element): void {
  const path = document.querySelector(use.getAttribute("href") ?? "")?.cloneNode() as Element;
  path.removeAttribute("id");
  for (const { name, value } of use.attributes) if (name !== "href") path.setAttribute(name, value);
  use.replaceWith(path);
}

export async function defineElement(
  name: string,
  progress?: (share: number) => void,
): Promise<void> {
  const shares = [0, 0];
  const watch = (part: number): Watch => ({
    progress(share) {
      shares[part] = share;
      progress?.((shares[0] + shares[1]) / 2);
    },
  });
  const [{ register }, figure] = await Promise.all([
    loadCode(() => import("../kit/host/register.ts"), watch(0)),
    definitionOf(name, watch(1)),
  ]);
  document.querySelectorAll(`mm-${name} .poster use`).forEach(spellOut);
  register(figure);
}

function failureNotice(reason: string): HTMLElement {
  const notice = document.createElement("p");
  const retry = document.createElement("button");
  Object.assign(retry, { type: "button", className: "action retry", textContent: "Try again" });
  // One lost connection fails them all.
  retry.addEventListener("click", () => startFigures(articleFigures()));
  notice.className = "message error";
  notice.setAttribute("role", "alert");
  notice.append(`This is only a still picture. ${reason} `, retry);
  return notice;
}

async function start(element: Element): Promise<void> {
  const stage = element.querySelector(".stage");
  if (element.matches(":defined") || stage?.querySelector("progress")) return;
  const bar = document.createElement("progress");
  bar.setAttribute("aria-label", "Loading");
  bar.value = 0;
  stage?.append(bar);
  element.querySelector(".message.error")?.remove();
  element.setAttribute("status", "waiting");
  try {
    await defineElement(element.localName.slice(3), (share) => (bar.value = share));
  } catch (error) {
    stage?.after(failureNotice(reasonOf(error)));
    element.setAttribute("status", "error");
  }
  bar.remove();
}

export function startFigures(elements: readonly Element[]): void {
  for (const element of elements) void start(element);
}
