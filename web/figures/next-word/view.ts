import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { type Box, heading } from "../../kit/draw/axes.ts";
import { trace } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { keptToRecordings } from "../../kit/model/answer.ts";
import { explanation, runName } from "../../kit/model/banner.ts";
import type { MapLayout } from "../../kit/model/map-layout.ts";
import { mapKey, modelMap } from "../../kit/model/map.ts";
import { pageModel } from "../../kit/model/page-model.ts";
import type { Answer } from "./answer.ts";
import { candidateBars } from "./candidates.ts";
import { continuationText } from "./continuation.ts";
import { SIDE } from "./settings.ts";

/** The share of a part that adds as much as the stream held already. */
const AS_MUCH_AGAIN = 0.5;
const ROW = 25;
/** From the top of a heading to what it heads. */
const HEAD = 22;

interface Regions {
  map: Box;
  bars: Box;
  words: Box;
  candidates: number;
}

/** On a phone the answer is on top, next to the prompt, and the map still leads up into it. */
function regionsOf({ width, height, narrow }: Frame): Regions {
  if (narrow) {
    const across = { left: 0, right: width };
    return {
      words: { ...across, top: 0, bottom: 64 },
      bars: { ...across, top: 72, bottom: 72 + HEAD + 5 * ROW },
      map: { ...across, top: 250, bottom: height - 18 },
      candidates: 5,
    };
  }
  const side = { left: width - Math.max(SIDE.share * width, SIDE.least), right: width };
  return {
    map: { left: 0, right: side.left - SIDE.gap, top: 50, bottom: height },
    bars: { ...side, top: 0, bottom: HEAD + 10 * ROW },
    words: { ...side, top: HEAD + 10 * ROW + 22, bottom: height },
    candidates: 10,
  };
}

const under = (box: Box): Box => ({ ...box, top: box.top + HEAD });

/** From the top of the last token's stream to the likeliest token. */
function arrow({ columns, grid }: MapLayout, bars: Box, narrow: boolean): SVGTemplateResult {
  const x = Number(columns[columns.length - 1].x.toFixed(1));
  const path = narrow
    ? `M${x},${grid.top}V${bars.bottom + 7}m-4,5l4,-5l4,5`
    : `M${x},${grid.top}V${bars.top + HEAD + ROW / 2 + 8}q0,-8 8,-8H${bars.left - 10}m-5,-4l5,4l-5,4`;
  return trace(path, { stroke: colour.ink, width: 1.25 });
}

export function view(
  answer: Answer,
  { prompt }: { prompt: string },
  frame: Frame,
): SVGTemplateResult {
  const { narrow, width, height } = frame;
  const { map, bars, words, candidates } = regionsOf(frame);
  const { layers } = answer;
  const mlp = pageModel.current?.config.architecture === "gpt2" ? "GELU" : "SwiGLU";
  const keyReach = map.right > 560 ? 190 : 140;
  const key = narrow
    ? mapKey(width / 2 + 10, height - 9, width / 2, mlp)
    : svg`${map.right > 440 ? heading({ ...map, top: 0 }, "What each layer adds") : nothing}${mapKey(map.right - (keyReach > 180 ? 142 : 104), 8, keyReach, mlp)}`;
  if (answer.source === "none") {
    return svg`${explanation(answer, narrow ? bars : under(bars))}
      ${modelMap({ tokens: [], layers }, map, frame).marks}${key}`;
  }
  const { source, tokens, next, continuation, recordedPrompts } = answer;
  const presses = keptToRecordings(
    frame,
    (to) => recordedPrompts?.includes(String(to.prompt)) ?? true,
  );
  // The candidates come first, so that the arrow keys start on them.
  const candidateMarks = candidateBars(next.slice(0, candidates), prompt, under(bars), presses);
  const { marks, layout } = modelMap(
    { tokens, layers, shares: answer, full: AS_MUCH_AGAIN },
    map,
    frame,
  );
  return svg`${heading(bars, "Next token", runName(source))}${candidateMarks}
    ${narrow ? nothing : heading(words, "Continuation", "the likeliest token, each time")}
    ${continuationText(prompt, continuation, narrow ? words : under(words), narrow ? 15 : 16)}
    ${marks}${arrow(layout, bars, narrow)}${key}`;
}
