/** matrix-memory.js: every figure, for other people's pages. */
// The key lab imports this on demand. It is bundled here too, so that the script runs the lab alone.
import "../figures/key-lab/readers.ts";
import { register } from "../kit/host/register.ts";
import { figures } from "./all-figures.ts";

/** The page that shows each figure. The build finds them in the chapters. */
declare const FIGURE_HOMES: Record<string, string>;

for (const figure of figures) register(figure, FIGURE_HOMES[figure.name]);
