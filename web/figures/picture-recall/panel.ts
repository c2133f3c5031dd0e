/**
 * Draws a signed sum of silhouettes as shapes, so it is crisp at any size and needs no bitmap.
 * Stacked translucent layers give the weighted mean of the pictures in grey. A filter then stretches
 * that to the engine's shades: white above zero, dark below, and the store's colour showing through.
 */
import type { PictureAnswer } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult, nothing } from "lit-html";
import { PICTURE_NAMES, PICTURE_SIZE, PICTURES, type PictureName } from "./pictures.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";

export interface Place {
  x: number;
  y: number;
  width: number;
  height: number;
}

/** A level below this could not change an eight-bit pixel. */
const FAINTEST = 1 / 512;
/** How much of a panel's shorter side the picture's square takes. */
const FILL = 0.9;

const short = (value: number): number => Number(value.toFixed(4));

/** The same lightness in either theme. A browser that cannot read this inherits its fill. */
function midTone(paint: string): string {
  return `oklch(from ${paint} 0.52 c h)`;
}

/** Scales and centres a picture's square in `place`. */
export function fitPicture({ x, y, width, height }: Place, fill = FILL): string {
  const side = fill * Math.min(width, height);
  const corner = `${short(x + (width - side) / 2)} ${short(y + (height - side) / 2)}`;
  return `translate(${corner}) scale(${short(side / PICTURE_SIZE)})`;
}

export function panel(
  answer: PictureAnswer,
  place: Place,
  paint: string,
  id: string,
): SVGTemplateResult {
  const { x, y, width, height } = place;
  const transform = fitPicture(place);
  // A negative level is drawn as a positive one with black and white swapped.
  let total = 0;
  let darkest = answer.ground;
  const layers = PICTURE_NAMES.flatMap((name, i) => {
    const level = answer.levels[i];
    if (Math.abs(level) < FAINTEST) return [];
    total += Math.abs(level);
    darkest += Math.min(level, 0);
    const [inside, outside] = level > 0 ? ["#fff", "#000"] : ["#000", "#fff"];
    return svg`<g opacity=${short(Math.abs(level) / total)}><rect x=${x - 2} y=${y - 2} width=${width + 4} height=${height + 4} fill=${outside}></rect><path d=${PICTURES[name]} transform=${transform} fill=${inside}></path></g>`;
  });

  // The shade is darkest + total × grey. Red carries its sign and green its size.
  const slope = short(total / 2);
  const intercept = short((darkest + 1) / 2);
  return svg`
    <filter id=${id} filterUnits="userSpaceOnUse" x=${x} y=${y} width=${width} height=${height} color-interpolation-filters="sRGB">
      <feComponentTransfer>
        <feFuncR type="linear" slope=${slope} intercept=${intercept}></feFuncR>
        <feFuncG type="linear" slope=${slope} intercept=${intercept}></feFuncG>
      </feComponentTransfer>
      <feComponentTransfer>
        <feFuncR type="discrete" tableValues="0 1"></feFuncR>
        <feFuncG type="table" tableValues="0.85 0 1"></feFuncG>
      </feComponentTransfer>
      <feColorMatrix values="0.98 0 0 0 0.02  0.96 0 0 0 0.02  0.85 0 0 0 0.09  0 1 0 0 0"></feColorMatrix>
    </filter>
    <g fill=${paint}><rect x=${x} y=${y} width=${width} height=${height} fill=${midTone(paint)}></rect></g>
    <g class="answer" filter="url(#${id})" fill-rule="evenodd">${layers}</g>`;
}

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
