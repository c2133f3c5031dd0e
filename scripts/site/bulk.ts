/** Moves a poster's heavy marks, such as a map, into files that only a page without JavaScript loads. */
import { createHash } from "node:crypto";
import { themeStyles } from "../../web/kit/draw/theme.ts";

/** What `bulk` in web/kit/world/atlas.ts writes. It holds no other group. */
const BULK = /<g data-bulk="([^"]+)">(.*?)<\/g>/gs;

const STYLES = `svg{color:#222}@media (prefers-color-scheme:dark){svg{color:#ddd}}${themeStyles("svg")}`;

/** Gives the page without them, and the files by their paths. */
export function liftBulk(page: string): { html: string; files: Map<string, string> } {
  const files = new Map<string, string>();
  const html = page.replace(BULK, (_group, box: string, marks: string) => {
    const [x, y, width, height] = box.split(" ");
    const picture = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="${box}"><style>${STYLES}</style>${marks}</svg>`;
    const path = `posters/${createHash("sha256").update(picture).digest("hex").slice(0, 12)}.svg`;
    files.set(path, picture);
    const size = `width="${width}" height="${height}"`;
    return `<foreignObject x="${x}" y="${y}" ${size}><noscript><img src="${path}" alt="" ${size}></noscript></foreignObject>`;
  });
  return { html, files };
}
