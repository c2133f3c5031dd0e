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

/** Constructed sheets can be shared and, unlike `<style>`, pass a strict policy. */
function sheet(text: string): CSSStyleSheet {
  const made = new CSSStyleSheet();
  made.replaceSync(text);
  return made;
}

let common: CSSStyleSheet | undefined;

export function adoptStyles(root: ShadowRoot, { name, styles = "" }: Figure): void {
  common ??= sheet(
    HOST + WIDTH + shellStyles + menuStyles + presenterStyles + themeStyles(".mm,dialog"),
  );
  root.adoptedStyleSheets = [common, sheet(`.mm.mm-${name}{${styles}}`)];
}
