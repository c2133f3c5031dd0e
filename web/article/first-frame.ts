/** first-frame.js, which runs before the page is drawn. A strict policy would drop it if it were inline. */
import { wearStoredTheme } from "./theme.ts";

wearStoredTheme();
const { classList } = document.documentElement;
// A page that has been read before should not show its top on the way to the reader's place.
if (history.state !== null) classList.add("returning");
// Any other need not yet lay out what is off the screen: see settling.ts.
else classList.add("settling");
// Only the top of a page is sure to have no formula on it, and to need its first figure.
if (history.state !== null || location.hash) classList.add("all-fonts");
else {
  for (const href of document.currentScript?.dataset.preloads?.match(/[^ ]+/g) ?? []) {
    const link = document.createElement("link");
    document.head.append(Object.assign(link, { rel: "preload", as: "script", href }));
  }
}
