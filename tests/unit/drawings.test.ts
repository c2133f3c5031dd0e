// Every figure's opening state. A new figure is found by itself.
import { expect, test } from "vitest";
import { figures, shown } from "./figures.ts";

test.for(figures.map(({ name }) => name))("mm-%s draws what it drew", async (name) => {
  // One element a line, to a tenth of a pixel, so that a change reads as a diff.
  const lines = (await shown(name))
    .markup(760)
    .replace(/\d+\.\d{4,}(?![\de])/g, (number) => String(Number(Number(number).toFixed(1))))
    .replace(/\s+/g, " ")
    .replace(/ >/g, ">")
    .replace(/> ?<(?!\/|tspan)/g, ">\n<");
  await expect(`${lines}\n`).toMatchFileSnapshot(`snapshots/${name}.txt`);
});
