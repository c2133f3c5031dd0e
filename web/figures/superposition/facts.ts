import type { Readout } from "#generated/bindings.ts";
import { svg, type SVGTemplateResult } from "lit-html";
import { counted } from "../../formats/wording.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { dots, label, segment, trace, type Position } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import { cells, inset } from "../../kit/facts/cells.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { percent, whole } from "../../kit/text/format.ts";
import { unitsFor, type Superposition } from "./data.ts";

const WIDEST_PITCH = 36;

/** The largest square cells that fit `count` into a box, in rows of a multiple of eight. */
function pack(count: number, width: number, height: number): { columns: number; pitch: number } {
  let columns = 8;
  while (Math.ceil(count / columns) * Math.min(WIDEST_PITCH, width / columns) > height)
    columns += 8;
  return { columns, pitch: Math.min(WIDEST_PITCH, width / columns) };
}

/** A cell for each fact, lit if it is recalled. */
export function factGrid(
  { readout, step }: Superposition,
  fact: number,
  paint: string,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { labels, guesses, recalled } = readout;
  const top = box.top + 22;
  const { columns, pitch } = pack(labels.length, box.right - box.left, box.bottom - top);
  const centres = Array.from(labels, (_, i): Position => [
    box.left + ((i % columns) + 0.5) * pitch,
    top + (Math.floor(i / columns) + 0.5) * pitch,
  ]);
  const isRecalled = (i: number): boolean => guesses[i] === labels[i];
  centres.forEach(([x, y], i) => {
    const answer = guesses[i] < 0 ? "no answer" : `answered ${guesses[i] + 1}`;
    const text = `Fact ${whole(i + 1)}: class ${labels[i] + 1}, ${isRecalled(i) ? "recalled" : answer}`;
    frame.reading({ x, y, text, choose: { fact: i + 1 } });
  });
  const [x, y] = centres[Math.min(fact, centres.length) - 1];
  const heading = `${whole(recalled)} of ${counted(labels.length, "fact")} recalled`;
  const note = step === null ? "no training" : `step ${step}`;
  return svg`
    ${label(box.left, box.top + 8, heading, { bold: true })}
    ${label(box.right, box.top + 8, note, { anchor: "end", fill: colour.muted, size: 12 })}
    ${dots(
      centres.filter((_, i) => !isRecalled(i)),
      colour.faint,
      0.38 * pitch,
    )}
    ${dots(
      centres.filter((_, i) => isRecalled(i)),
      paint,
      0.38 * pitch,
    )}
    <circle cx=${x} cy=${y} r=${0.5 * pitch + 1} fill="none" stroke=${colour.accent} stroke-width="2.5"></circle>`;
}

/** A bar for each hidden unit, given the picked fact's key. */
export function unitBars(
  readout: Readout,
  fact: number,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const activations = unitsFor(readout, fact);
  const top = box.top + 22;
  const high = Math.max(...activations, 0);
  const low = Math.min(...activations, 0);
  const scale = (box.bottom - top) / (high - low || 1);
  const zero = box.bottom + low * scale;
  const pitch = (box.right - box.left) / activations.length;
  const middle = (unit: number): number => box.left + (unit + 0.5) * pitch;
  const bars = activations.map(
    (activation, unit) =>
      `M${middle(unit).toFixed(1)},${zero.toFixed(1)}v${(-activation * scale).toFixed(1)}`,
  );
  const slots = activations.map((_, unit): Position => [middle(unit), (top + box.bottom) / 2]);
  const firing = activations.filter((activation) => activation !== 0).length;
  const shown = Math.min(fact, readout.labels.length);
  const heading = `Fact ${whole(shown)} fires ${firing} of ${activations.length} units`;
  const share = percent(readout.firing, readout.firing < 0.1 ? 1 : 0);
  const note = `${share} ${frame.width < 330 ? "overall" : "on average"}`;
  return svg`
    ${label(box.left, box.top + 8, heading, { bold: true })}
    ${label(box.right, box.top + 8, note, { anchor: "end", fill: colour.muted, size: 12 })}
    ${cells(slots, colour.wash, inset(pitch), box.bottom - top)}
    ${trace(bars.join(""), { stroke: colour.key, width: inset(pitch) })}
    ${segment(box.left, zero, box.right, zero)}`;
}
