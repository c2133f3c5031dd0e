/** The prompt at the foot, and above it each layer's best guess. The last layers get most room. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { Token } from "../../engine/model/facts.ts";
import type { Box } from "../../kit/draw/axes.ts";
import { label, trace } from "../../kit/draw/marks.ts";
import { colour, tint } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { quotedWord } from "../../kit/model/following.ts";
import { chip, chipWidth, lettered, quotedToken, spelled } from "../../kit/model/tokens.ts";
import { chance } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import type { Run } from "./run.ts";

const RUNGS = 7;
const GUTTER = 46;
const LOW_PITCH = 27;
const FOOT = 40;
const SMALL = { size: 12, fill: colour.muted };

/** As a word: without its space, or with "…" if it only goes on from another. Readings spell it exactly. */
function worded(token: Token): string {
  const name = spelled({ ...token, text: token.text.replaceAll("\u00a0", " ") });
  return name.replace(/^(?=\p{Ll})/u, "…").replace(/^␣(?=[^␣↵×])/, "");
}

function addReading(run: Run, layer: number, area: Box, frame: Frame): void {
  const guesses = run.guesses[layer].map((one) => `${quotedToken(one)} ${chance(one.probability)}`);
  frame.reading({
    x: area.left + Math.min(60, (area.right - area.left) / 2),
    y: (area.top + area.bottom) / 2,
    area,
    text: `Layer ${layer}: ${guesses.join(", ")}\n${quotedWord(run.answers.followed.token)} gets ${chance(run.chances[layer])}`,
  });
}

function rungs(run: Run, first: number, box: Box, frame: Frame): SVGTemplateResult {
  const { guesses, chances, answers } = run;
  const { narrow } = frame;
  const { token } = answers.followed;
  const pitch = (box.bottom - box.top - 20) / (guesses.length - first);
  const left = box.left + GUTTER;
  const at = (share: number): number => left + share * (box.right - left);
  const [others, bar, end] = [at(0.25), at(narrow ? 0.5 : 0.6), box.right - 46];
  const size = narrow ? 18 : 22;
  const rows = guesses
    .slice(first)
    .reverse()
    .map(([best, ...rest], i) => {
      const layer = guesses.length - 1 - i;
      const top = box.top + 20 + i * pitch;
      const y = top + pitch / 2;
      const found = best.id === token.id;
      addReading(run, layer, { ...box, top, bottom: top + pitch }, frame);
      const word = lettered(worded(best), (narrow ? bar : others) - left - 8, size);
      const room = (bar - others - 16) / rest.length;
      const next = rest.map((one, rank) =>
        label(others + rank * room, y, lettered(worded(one), room - 6, 14), {
          size: 14,
          fill: one.id === token.id ? colour.target : colour.muted,
        }),
      );
      const line = (share: number, stroke: string): unknown =>
        trace(`M${bar.toFixed(1)},${y.toFixed(1)}h${(share * (end - bar)).toFixed(1)}`, {
          stroke,
          width: 14,
        });
      return svg`${label(left - 16, y, String(layer), { ...SMALL, anchor: "end" })}
      ${label(left, y, word, { size, bold: found, fill: found ? colour.target : colour.ink })}${narrow ? nothing : next}
      ${line(1, colour.wash)}${line(chances[layer], colour.target)}
      ${label(box.right, y, chance(chances[layer]), { anchor: "end", ...(found ? { bold: true } : SMALL) })}`;
    });
  const y = box.top + 8;
  return svg`${label(box.left, y, "Layer", SMALL)}${label(left, y, "Best guess", SMALL)}
    ${narrow ? nothing : label(others, y, "Runners-up", SMALL)}
    ${label(bar, y, fitted(`Chance of ${quotedWord(token)}`, box.right - bar), SMALL)}${rows}`;
}

/** The first `count` layers, a chip each, in rows that climb. */
function lowLayers(run: Run, count: number, rows: number, box: Box, frame: Frame): unknown {
  const across = Math.ceil(count / rows);
  const width = (box.right - box.left - GUTTER) / across;
  const place = (layer: number): { left: number; y: number } => ({
    left: box.left + GUTTER + (layer % across) * width,
    y: box.bottom - (Math.floor(layer / across) + 0.5) * LOW_PITCH,
  });
  return run.guesses.slice(0, count).map((_, i) => {
    const layer = count - 1 - i;
    const [best] = run.guesses[layer];
    const { left, y } = place(layer);
    const found = best.id === run.answers.followed.token.id;
    addReading(run, layer, { left, right: left + width, top: y - 13, bottom: y + 13 }, frame);
    const look = found
      ? { ground: tint(colour.target, 0.14), fill: colour.target, bold: true }
      : {};
    const range = `${layer}–${Math.min(count, layer + across) - 1}`;
    return svg`${layer % across === 0 ? label(left - 6, y, across > 1 ? range : String(layer), { ...SMALL, size: 11, anchor: "end" }) : nothing}
      ${width < 24 ? nothing : chip(worded(best), { left, width: width - 3, y }, { size: 13, ...look })}`;
  });
}

/** As many of the last tokens as fit. The lens looks at the one that is ringed. */
function foot({ tokens }: Run, box: Box, narrow: boolean): SVGTemplateResult {
  const size = narrow ? 12 : 14;
  const y = box.bottom - 13;
  const names = tokens.slice(-60).map(spelled);
  const widthOf = (some: string[]): number =>
    some.reduce((sum, name) => sum + chipWidth(name, size) + 3, 0);
  const fits = (gutter: number): boolean => widthOf(names) <= box.right - box.left - gutter;
  const gutter = !fits(GUTTER) && fits(1) && names.length === tokens.length ? 1 : GUTTER;
  while (!fits(gutter) && names.length > 1) names.shift();
  const leftOf = (i: number): number => box.left + gutter + widthOf(names.slice(0, i));
  const [last, width] = [leftOf(names.length - 1), chipWidth(names[names.length - 1], size)];
  return svg`${gutter < GUTTER ? nothing : label(box.left, y, names.length < tokens.length ? `+${tokens.length - names.length}` : "Tokens", { ...SMALL, size: 11 })}
    ${names.map((name, i) => chip(name, { left: leftOf(i), width: chipWidth(name, size), y }, { size }))}
    <rect x=${last.toFixed(1)} y=${y - 12} width=${width.toFixed(1)} height="24" rx="4" fill="none" stroke=${colour.ink}></rect>
    ${trace(`M${(last + width / 2).toFixed(1)},${y - 12}v-13m-4,5l4,-5l4,5`, { stroke: colour.ink, width: 1.25 })}`;
}

export function ladder(run: Run, box: Box, frame: Frame): SVGTemplateResult {
  const low = Math.max(0, run.guesses.length - RUNGS);
  const rows = Math.min(frame.narrow ? 4 : 2, Math.ceil(low / (frame.narrow ? 6 : 12)));
  const bottom = box.bottom - FOOT;
  return svg`${rungs(run, low, { ...box, bottom: bottom - rows * LOW_PITCH - 4 }, frame)}
    ${lowLayers(run, low, rows, { ...box, bottom }, frame)}${foot(run, box, frame.narrow)}`;
}
