/**
 * Dark Reader guesses a new colour for each mark, and cannot tell a target from its background.
 * A figure follows the page's text into the dark by itself, so inside it the guesses are turned off.
 */

const MARK = "#__darkreader";

function turnOff(root: ShadowRoot): void {
  for (const style of root.querySelectorAll<HTMLStyleElement>("style.darkreader"))
    style.media = "not all";
  for (const sheet of root.adoptedStyleSheets)
    if (sheet.cssRules[0]?.cssText.startsWith(MARK)) sheet.disabled = true;
}

export function keepColours(root: ShadowRoot): void {
  new MutationObserver(() => {
    if (!root.querySelector(":host > .darkreader")) return;
    turnOff(root);
    // Its sheets may follow its elements.
    requestAnimationFrame(() => turnOff(root));
  }).observe(root, { childList: true });
}

/** On our own pages, which have a dark theme: sends it away, and calls `darken` in its place. */
export function replaceDarkReader(darken: () => void): void {
  const root = document.documentElement;
  const check = (): void => {
    const scheme = root.dataset.darkreaderScheme;
    if (!scheme || document.querySelector("meta[name=darkreader-lock]")) return;
    if (scheme === "dark") darken();
    document.head.append(
      Object.assign(document.createElement("meta"), { name: "darkreader-lock" }),
    );
  };
  new MutationObserver(check).observe(root, { attributeFilter: ["data-darkreader-scheme"] });
  check();
}
