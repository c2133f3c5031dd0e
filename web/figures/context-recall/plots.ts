/** One head's weights in one question, and the model beside its best head as the context grows. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, polyline, segment, trace, type Position } from "../../kit/draw/marks.ts";
import { paragraph } from "../../kit/draw/paragraph.ts";
import { roundTicks, scaleLinear, scaleLog } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { clamp } from "../../kit/figure/params.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { decimal, percent, significant, whole } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import { BLINDED, SIZES, type Settings } from "./settings.ts";
import { ranked, standingOf, type Bar, type Run, type Size } from "./run.ts";

const SMALL = { size: 12, fill: colour.muted };
const SHARES = [0, 0.5, 1];

export function weightBars(
  { heads }: Run,
  size: Size | undefined,
  { layer, head }: Settings,
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const name = `Layer ${layer}, head ${head}`;
  if (!size) return label(panel.left, panel.top + 8, name, { bold: true });
  const index = layer * heads + head;
  const { question, length, target, word } = size.example;
  const bars = size.example.bars[index];
  const box = {
    left: panel.left + 40,
    right: panel.right - 4,
    top: panel.top + 48,
    bottom: panel.bottom - 22,
  };
  const facts = frame.narrow
    ? `: ${standingOf(size, index)}`
    : `: ${standingOf(size, index)}, sharpness ${whole(size.sharpness[index])}`;
  const title = label(
    panel.left,
    panel.top + 8,
    svg`<tspan font-weight="600">${name}</tspan>${facts}`,
  );
  if (!bars) {
    const why =
      "This head’s weights have no recording. The heads with a dot do, and with the model loaded every head opens.";
    return svg`${title}${paragraph(why, { ...box, left: panel.left, top: panel.top + 24 }, { ...SMALL, size: 13 })}`;
  }
  const x = scaleLinear([0, length - 1], [box.left + 4, box.right]);
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  for (const [position, weight, text] of bars)
    frame.reading({
      x: x(position),
      y: y(weight),
      text: `Token ${whole(position)}, ${quotedToken({ text })}\nWeight ${decimal(weight, 3)}`,
    });
  const path = (some: Bar[]): string =>
    some
      .map(
        ([position, weight]) =>
          `M${x(position).toFixed(1)},${box.bottom}V${Math.min(box.bottom - 1, y(weight)).toFixed(1)}`,
      )
      .join("");
  const own = bars.filter(([position]) => position === target);
  const first = bars.filter(([position]) => position === 0);
  const others = bars.filter(([position]) => position !== 0 && position !== target);
  const width = Number(clamp(0.7 * (x(1) - x(0)), 1.5, 6).toFixed(1));
  const tag = fitted(`Target, ${quotedToken({ text: word })}`, 0.55 * (box.right - box.left));
  const side = x(target) < (box.left + box.right) / 2 ? 1 : -1;
  const asking = fitted(
    `Its weights, after “${fitted(question, 110)}”`,
    panel.right - panel.left,
    13,
  );
  return svg`${title}${yAxis(box, { scale: y, ticks: SHARES, format: (tick) => decimal(tick, 1), title: asking, titleX: panel.left })}
    ${segment(box.left, box.bottom, box.right, box.bottom)}
    ${trace(path(first), { stroke: colour.rule, width: Math.max(3, width) })}${trace(path(others), { stroke: storeColour("softmax"), width })}
    ${trace(path(own), { stroke: colour.target, width: Math.max(3, width) })}
    ${label(x(target) + 7 * side, Math.min(box.bottom - 12, y(own[0][1]) + 9), tag, { anchor: side > 0 ? "start" : "end", fill: colour.target, bold: true, halo: true, size: 12 })}
    ${label(box.left, box.bottom + 13, "First token", SMALL)}${label(box.right, box.bottom + 13, `Token ${whole(length - 1)}`, { ...SMALL, anchor: "end" })}`;
}

export const MEASURES = {
  right: {
    title: "The model is right",
    paint: colour.ink,
    of: ({ right, asked }: Size) => right / asked,
  },
  ratio: {
    title: "Best head’s ratio",
    paint: storeColour("softmax"),
    of: (size: Size) => size.ratio[ranked(size)[0]],
  },
};

export function growth(
  run: Run,
  measure: keyof typeof MEASURES,
  { pairs, blind }: Settings,
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const { title, paint, of } = MEASURES[measure];
  const box = {
    left: panel.left + 40,
    right: panel.right - 12,
    top: panel.top + 28,
    bottom: panel.bottom - 42,
  };
  const x = scaleLog([SIZES[0], SIZES[SIZES.length - 1]], [box.left + 8, box.right]);
  const y = scaleLinear([0, Math.max(1, ...run.sizes.map(of))], [box.bottom, box.top]);
  const points = run.sizes.map((size): Position => {
    const [best] = ranked(size);
    const found =
      measure === "right"
        ? `Right in ${size.right} of ${size.asked}`
        : `Layer ${Math.floor(best / run.heads)}, head ${best % run.heads}: ${significant(of(size))}`;
    const at = { x: x(size.pairs), y: y(of(size)) };
    frame.reading({
      ...at,
      text: `${size.pairs} pairs, ${whole(size.tokens)} tokens\n${found}`,
      choose: { pairs: size.pairs },
    });
    return [at.x, at.y];
  });
  const blinded = (measure === "right" && blind > 0 ? run.sizes : []).map((size): Position => {
    const { right } = size.trials[BLINDED.indexOf(blind)];
    const at = { x: x(size.pairs), y: y(right / size.asked) };
    const text = `${size.pairs} pairs, with ${blind} blinded\nRight in ${right} of ${size.asked}`;
    frame.reading({ ...at, text, choose: { pairs: size.pairs } });
    return [at.x, at.y];
  });
  const ticks = box.right - box.left > 150 ? SIZES : SIZES.filter((_, i) => i % 2 === 0);
  const fails = measure === "ratio" && y.domain[1] < 3;
  return svg`${label(panel.left, panel.top + 8, title, { bold: true })}
    ${yAxis(box, { scale: y, ticks: roundTicks(y.domain, 2), format: measure === "right" ? percent : significant })}
    ${xAxis(box, { scale: x, ticks, title: "Pairs" })}
    ${fails ? segment(box.left, y(1), box.right, y(1), { stroke: colour.ink, dashed: true }) : nothing}
    ${segment(x(pairs), box.top, x(pairs), box.bottom, { stroke: colour.accent, width: 2 })}
    ${polyline(points, { stroke: paint, width: 1.25 })}${dots(points, paint, 3.5)}
    ${blinded.length > 0 ? [polyline(blinded, { stroke: colour.target, dashed: true }), dots(blinded, colour.target, 3.5)] : nothing}`;
}
