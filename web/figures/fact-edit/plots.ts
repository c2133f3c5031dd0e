/** The search for a value, and the leak to other subjects. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Leak } from "#generated/model/bindings.ts";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { dots, label, polyline, trace, type Position } from "../../kit/draw/marks.ts";
import { roundTicks, scaleLinear } from "../../kit/draw/scales.ts";
import { colour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { filled } from "../../kit/model/sentence.ts";
import { quotedToken } from "../../kit/model/tokens.ts";
import { chance, decimal, percent } from "../../kit/text/format.ts";
import { brief, fitted } from "../../kit/text/words.ts";
import { moved } from "./run.ts";

const LEAST_STEPS = 6;
const SHARES = [0, 0.5, 1];
const SMALL = { size: 12, fill: colour.muted };

/** The plot inside a panel that also holds its axes. */
function plotOf(panel: Box): Box {
  return {
    left: panel.left + 40,
    right: panel.right - 10,
    top: panel.top + 28,
    bottom: panel.bottom - 42,
  };
}

export function searchPlot(search: readonly number[], panel: Box, frame: Frame): SVGTemplateResult {
  const box = plotOf(panel);
  const x = scaleLinear([0, Math.max(LEAST_STEPS, search.length - 1)], [box.left + 4, box.right]);
  const y = scaleLinear([0, 1], [box.bottom, box.top]);
  const points = search.map((probability, step): Position => [x(step), y(probability)]);
  for (const [step, [at, height]] of points.entries())
    frame.reading({
      x: at,
      y: height,
      text: `Step ${step}\nThe new answer gets ${chance(search[step])}`,
    });
  return svg`${yAxis(box, { scale: y, ticks: SHARES, format: percent, title: "Probability of the new answer", titleX: panel.left })}
    ${xAxis(box, { scale: x, ticks: roundTicks(x.domain, 4), title: "Steps of gradient descent" })}
    ${polyline(points, { stroke: colour.value, width: 1.5 })}${dots(points, colour.value, 3)}`;
}

export function leakPlot(
  leak: readonly Leak[],
  template: string | undefined,
  panel: Box,
  frame: Frame,
): SVGTemplateResult {
  const box = plotOf(panel);
  const rise = ({ newAnswer: [before, after] }: Leak): number => after - before;
  const x = scaleLinear(
    [Math.min(0, ...leak.map(({ cosine }) => cosine)), 1],
    [box.left + 4, box.right],
  );
  const y = scaleLinear([0, 1], [box.bottom - 6, box.top], { clamp: true });
  const at = (one: Leak): Position => [x(one.cosine), y(rise(one))];
  for (const one of leak.toSorted((a, b) => a.cosine - b.cosine)) {
    const { subject, cosine, weight, before, after } = one;
    frame.reading({
      x: at(one)[0],
      y: at(one)[1],
      text: `${brief(subject)}: ${quotedToken(before)}, and now ${quotedToken(after)}\nCosine ${decimal(cosine)}. It reads ${decimal(weight)} of the value.`,
      ...(template !== undefined && { choose: { ask: filled(template, subject) } }),
    });
  }
  const ring = ([cx, cy]: Position): string =>
    `M${(cx - 3.5).toFixed(1)},${cy.toFixed(1)}a3.5,3.5 0 1,0 7,0a3.5,3.5 0 1,0 -7,0`;
  const changed = moved(leak);
  const same = leak.slice(1).filter((one) => !changed.includes(one));
  const [keyX, keyY] = [box.left + 8, box.top + 14];
  const own = leak.slice(0, 1).map((one) => {
    const [ownX, ownY] = at(one);
    const name = fitted(one.subject, 0.55 * (box.right - box.left));
    return svg`${dots([[ownX, ownY]], colour.key, 5.5)}
      ${label(ownX + 6, ownY + (rise(one) > 0.97 ? 15 : -14), name, { anchor: "end", fill: colour.key, bold: true, size: 12, halo: true })}`;
  });
  return svg`${yAxis(box, { scale: y, ticks: SHARES, format: percent, title: "Rise in the probability of the new answer", titleX: panel.left })}
    ${xAxis(box, { scale: x, ticks: SHARES, title: frame.narrow ? "Cosine of the keys" : "Cosine of each subject’s key with the edited one" })}
    ${trace([...same.map(at), [keyX, keyY + 17] as const].map(ring).join(""), { stroke: colour.muted, width: 1.25 })}
    ${dots([...changed.map(at), [keyX, keyY]], colour.target, 4)}${own}
    ${label(keyX + 10, keyY, "Changed answer", { size: 12, fill: colour.target, halo: true })}
    ${label(keyX + 10, keyY + 17, "Kept its answer", { ...SMALL, halo: true })}`;
}
