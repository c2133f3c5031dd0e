/** Fetches a figure's code by its name, and defines its element. */
import type { Figure } from "../kit/figure/figure.ts";
import { loadCode } from "../kit/load/code.ts";
import type { Watch } from "../kit/load/once.ts";

const DEFINITIONS = import.meta.glob<{ default: Figure }>([
  "../figures/*.ts",
  "../figures/*/index.ts",
]);

export async function definitionOf(name: string, watch?: Watch): Promise<Figure> {
  const path = `../figures/${name}`;
  const load = DEFINITIONS[`${path}.ts`] ?? DEFINITIONS[`${path}/index.ts`];
  return (await loadCode(load, watch)).default;
}

/** `home` is the page to which the figure's credit and links lead. */
export async function defineElement(
  name: string,
  { home, progress }: { home?: string; progress?: Watch["progress"] } = {},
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
  // Running the code has made this task long enough.
  await new Promise((resume) => setTimeout(resume));
  register(figure, home);
}

/** Says why a figure's code did not come. */
export function failureNotice(words: string, retry: () => void): HTMLElement {
  const notice = document.createElement("p");
  const button = document.createElement("button");
  Object.assign(button, { type: "button", className: "action retry", textContent: "Try again" });
  button.addEventListener("click", retry);
  notice.className = "message error";
  notice.setAttribute("role", "alert");
  notice.append(`${words} `, button);
  return notice;
}
