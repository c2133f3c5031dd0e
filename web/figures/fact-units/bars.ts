/** Every unit's contribution to the answer, with the strongest drawn one by one. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, trace } from "../../kit/draw/marks.ts";
import { roundTicks, scaleLinear } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { quotedWord } from "../../kit/model/following.ts";
import { layerTicks } from "../../kit/model/map.ts";
import { decimal, whole } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import type { Settings } from "./settings.ts";
import type { Run, StrongUnit } from "./run.ts";

export function unitBars(
  run: Run,
  { silence, pick, show }: Settings,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { low, high, strongest, layers, units, answer } = run;
  const x = scaleLinear([0, layers], [box.left + 2, box.right - 4]);
  const y = scaleLinear(
    [Math.min(...low), 1.05 * strongest[0].contribution],
    [box.bottom - 2, box.top],
  );
  const step = layers / low.length;
  const crowd = low.map(
    (lowest, i) =>
      `M${x((i + 0.5) * step).toFixed(1)},${y(high[i]).toFixed(1)}V${y(lowest).toFixed(1)}`,
  );
  const tip = ({ layer, unit, contribution }: StrongUnit): [number, number] => [
    x(layer + unit / units),
    y(contribution),
  ];
  const stems = (some: StrongUnit[]): string =>
    some
      .map(tip)
      .map(([at, top]) => `M${at.toFixed(1)},${top.toFixed(1)}V${y(0).toFixed(1)}`)
      .join("");
  for (const [i, unit] of strongest.entries()) {
    const [at, top] = tip(unit);
    const text = `Layer ${unit.layer}, unit ${unit.unit}\nAdds ${decimal(unit.contribution)}${i < silence ? ", but is silenced" : ""}`;
    frame.reading({ x: at, y: top, text, ...(show !== "silence" && { choose: { pick: i + 1 } }) });
  }
  const [silent, firing] = [strongest.slice(0, silence), strongest.slice(silence)];
  const crosses = silent
    .map(tip)
    .map(([at, top]) => `M${(at - 3).toFixed(1)},${(top - 3).toFixed(1)}l6,6m0,-6l-6,6`);
  const [pickedX, pickedY] = tip(strongest[pick - 1]);
  const title = fitted(`Added to the score of ${quotedWord(answer)}`, box.right, 13);
  return svg`${yAxis(box, { scale: y, ticks: roundTicks(y.domain, 4), title, format: (tick) => decimal(tick, 1) })}
    ${xAxis(box, { scale: (layer) => x(layer + 0.5), ticks: layerTicks(layers), title: `${whole(layers * units)} units, by layer` })}
    ${trace(crowd.join(""), { stroke: `var(--mlp-fill, ${storeColour("swiglu")})`, width: Number((x(step) - x(0)).toFixed(2)) })}
    ${trace(stems(firing), { stroke: colour.target, opacity: 0.55 })}${dots(firing.map(tip), colour.target, 2.25)}
    ${trace(crosses.join(""), { stroke: colour.muted, width: 1.25 })}
    ${show === "silence" ? nothing : svg`<circle cx=${pickedX} cy=${pickedY} r="7" fill="none" stroke=${colour.accent} stroke-width="2"></circle>`}
    ${label(box.left + 8, box.top + 14, `The strongest ${strongest.length}`, { fill: colour.target, bold: true, halo: true, size: 12 })}
    ${label(box.left + 8, y(0) - 20, "All the rest", { fill: storeColour("swiglu"), bold: true, halo: true, size: 12 })}`;
}
