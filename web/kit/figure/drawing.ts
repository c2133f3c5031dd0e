import { html, type SVGTemplateResult, type TemplateResult } from "lit-html";
import { wordsOf, type Figure, type Heights } from "./figure.ts";
import { NARROW_BELOW, type Handle, type Reading } from "./frame.ts";
import type { AnyValues } from "./params.ts";

export interface Drawing {
  width: number;
  height: number;
  picture: TemplateResult;
  handles: Handle[];
  readings: Reading[];
}

export function heightsOf(figure: Figure, values: AnyValues): Heights {
  return figure.heightFor?.(values) ?? figure.height;
}

/** Runs a figure's view at one width. `scope` keeps ids apart where drawings share a document. */
export function draw(
  figure: Figure,
  data: unknown,
  values: AnyValues,
  width: number,
  scope = "mm",
): Drawing {
  const narrow = width < NARROW_BELOW;
  const layout = narrow ? "narrow" : "wide";
  const height = heightsOf(figure, values)[layout];
  const handles: Handle[] = [];
  const readings: Reading[] = [];
  const marks: SVGTemplateResult = figure.view(data, values, {
    width,
    height,
    narrow,
    id: (name) => `${scope}-${layout}-${name}`,
    handle: (handle) => void handles.push(handle),
    reading: (reading) => void readings.push(reading),
  });
  const picture = html`<svg
    class="drawing ${layout}"
    role="img"
    aria-label=${wordsOf(figure, values).title}
    viewBox="0 0 ${width} ${height}"
    height=${height}
    fill="currentColor"
    font-size=${narrow ? 12 : 13}
  >
    ${marks}
  </svg>`;
  return { width, height, picture, handles, readings };
}
