import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { fitPicture } from "./panel.ts";
import { PICTURE_NAMES, PICTURES, type PictureName } from "./pictures.ts";

export const PICKER_ROW = 44;
const PROMPT_WIDTH = 58;

/** The stored pictures, in one row or two. Any of them can be chosen. */
export function picker(chosen: PictureName, frame: Frame): SVGTemplateResult {
  const across = PICTURE_NAMES.length / (frame.narrow ? 2 : 1);
  const pitch = Math.min(52, (frame.width - PROMPT_WIDTH) / across);
  const left = (frame.width - PROMPT_WIDTH - across * pitch) / 2;
  const side = Math.min(PICKER_ROW - 2, pitch);
  const thumbnails = PICTURE_NAMES.map((name, i) => {
    const x = left + PROMPT_WIDTH + pitch * ((i % across) + 0.5);
    const y = PICKER_ROW * (Math.floor(i / across) + 0.5);
    frame.reading({ x, y, text: `Ask for the ${name}`, choose: { picture: name } });
    const place = { x: x - side / 2, y: y - side / 2, width: side, height: side };
    const tile = svg`<rect x=${place.x} y=${place.y} width=${side} height=${side} rx="7" fill=${colour.target}></rect>`;
    return svg`${name === chosen ? tile : nothing}<path d=${PICTURES[name]} transform=${fitPicture(place, 0.78)} fill=${name === chosen ? colour.paper : colour.muted}></path>`;
  });
  return svg`${label(left, frame.narrow ? PICKER_ROW : PICKER_ROW / 2, "Ask for", { size: 14 })}<g fill-rule="evenodd">${thumbnails}</g>`;
}
