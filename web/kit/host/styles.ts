import { themeStyles } from "../draw/theme.ts";
import type { Figure } from "../figure/figure.ts";
import menuStyles from "./menu.css?inline";
import presenterStyles from "./presenter.css?inline";
import shellStyles from "./shell.css?inline";

// `!important` inside a shadow root beats any rule of the host page, `* { all: unset }` included.
const HOST = ":host{display:block!important}:host([hidden]){display:none!important}";
// A size container has no width of its own, so a parent that shrinks to fit would give it none.
// This asks for the article's width, and gives way to whatever room there is.
const WIDTH = `:host::before{all:initial!important;content:""!important;display:grid!important;grid-template-columns:minmax(0,984px)!important}`;

const sheets = new Map<string, CSSStyleSheet>();

/** Constructed sheets are parsed once and, unlike `<style>`, pass a strict policy. */
function sheet(key: string, text: () => string): CSSStyleSheet {
  let found = sheets.get(key);
  if (!found) {
    found = new CSSStyleSheet();
    found.replaceSync(text());
    sheets.set(key, found);
  }
  return found;
}

/** Gives a root its figure's styles, which are more once a figure that loads on demand has come. */
export function adoptStyles(root: ShadowRoot, { name, styles = "" }: Figure): void {
  const text = `.mm.mm-${name}{${styles}}`;
  const own = sheet(text, () => text);
  const [, adopted, ...others] = root.adoptedStyleSheets;
  if (adopted === own) return;
  const common = sheet(
    "",
    () => HOST + WIDTH + shellStyles + menuStyles + presenterStyles + themeStyles(".mm,dialog"),
  );
  root.adoptedStyleSheets = [common, own, ...others];
}
