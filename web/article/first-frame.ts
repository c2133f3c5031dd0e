/** first-frame.js, which runs before the page is drawn. A strict policy would drop it if it were inline. */
import { wearStoredTheme } from "./theme.ts";

wearStoredTheme();
const { classList } = document.documentElement;
// A page that has been read before should not show its top on the way to the reader's place.
if (history.state !== null) classList.add("returning");
// One that opens at its top need not lay out the rest yet: see settling.ts.
else if (!location.hash) classList.add("settling");
