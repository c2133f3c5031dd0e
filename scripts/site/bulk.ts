/**
 * Moves heavy pictures into files: a poster's map, and an exercise's figure. They are hidden where
 * a script can draw them, and lazy, so only print and a page without JavaScript load them.
 */
import { createHash } from "node:crypto";
import { themeStyles } from "../../web/kit/draw/theme.ts";
import { COMMON_FONT } from "../../web/kit/host/export-text.ts";

/** What `bulk` in web/kit/world/atlas.ts writes. It holds no other group. */
const BULK = /<g data-bulk="([^"]+)">(.*?)<\/g>/gs;
/** What `renderStill` in poster.ts writes. */
const STILL =
  /<div class="still" data-alt="([^"]*)"><svg[^>]*viewBox="([^"]+)"[^>]*>(.*?)<\/svg><\/div>/gs;

const STYLES = `svg{color:#222;fill:currentColor;font:13px ${COMMON_FONT}}
@media (prefers-color-scheme:dark){svg{color:#ddd}}${themeStyles("svg")}
.halo{stroke:var(--paper);stroke-width:4px;stroke-linejoin:round;paint-order:stroke}`;

/** Gives the page without them, and the files by their paths. */
export function liftBulk(page: string): { html: string; files: Map<string, string> } {
  const files = new Map<string, string>();
  const image = (box: string, marks: string, alt = ""): string => {
    const [, , width, height] = box.split(" ");
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}"><style>${STYLES}</style>${marks}</svg>`;
    const path = `posters/${createHash("sha256").update(picture).digest("hex").slice(0, 12)}.svg`;
    files.set(path, picture);
    return `<img class="still" loading="lazy" src="${path}" alt="${alt}" width="${width}" height="${height}">`;
  };
  const html = page
    .replace(STILL, (_still, alt: string, box: string, marks: string) => image(box, marks, alt))
    .replace(BULK, (_group, box: string, marks: string) => {
      const [x, y, width, height] = box.split(" ");
      return `<foreignObject x="${x}" y="${y}" width="${width}" height="${height}">${image(box, marks)}</foreignObject>`;
    });
  return { html, files };
}
