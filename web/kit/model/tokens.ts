/** Tokens as people can read them: a space, a line break or part of a character must show. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Token } from "../../engine/model/language-model.ts";
import { label, type LabelOptions } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import { fitted, wordWidth } from "../text/words.ts";

const SIGNS: Record<string, string> = { " ": "␣", "\n": "↵", "\t": "⇥" };
const UNSEEN = /[\p{Cc}\p{Cf}\p{Cs}\p{Z}\p{Variation_Selector}\ufffe\uffff]/gu;
/** What `spelled` adds to a token's own letters. */
const ADDED = /((?:[␣↵⇥](?:×\d+)?|‹[^›]*›?)+)/;

function hex(number: number, digits: number): string {
  return number.toString(16).toUpperCase().padStart(digits, "0");
}

/** " the" → "␣the". Part of a character is given by its bytes, as in "‹E6 97›". */
export function spelled({ text, bytes }: Pick<Token, "text" | "bytes">): string {
  if (bytes) {
    // Whole letters may stand on either side of the broken character.
    const plain = (byte: number): string => spelled({ text: String.fromCharCode(byte) });
    const parts = bytes.map((byte) => (byte < 128 ? plain(byte) : `‹${hex(byte, 2)}›`));
    return parts.join("").replaceAll("›‹", " ");
  }
  return text
    .replace(/([ \n\t])\1{3,}/g, (run, blank: string) => `${blank}×${run.length}`)
    .replace(UNSEEN, (one) => SIGNS[one] ?? `‹U+${hex(one.codePointAt(0) ?? 0, 4)}›`)
    .replace(/^\p{M}/u, "◌$&");
}

/** For `label`: spelled text cut to `width`, with its signs fainter than its letters. */
export function lettered(text: string, width: number, size: number): SVGTemplateResult {
  const parts = fitted(text, width, size).split(ADDED);
  return svg`${parts.map((part, i) => (i % 2 ? svg`<tspan fill=${colour.muted} fill-opacity=${part === "␣" && parts[i + 1] ? 0.65 : 1} font-weight="400">${part}</tspan>` : part))}`;
}

export interface ChipOptions extends LabelOptions {
  size: number;
  /** Of the chip, behind its letters. */
  ground?: string;
}

/** How wide a chip must be for a spelled token, up to `most`. */
export function chipWidth(name: string, size: number, most = 120): number {
  return Math.max(22, Math.min(most, wordWidth(name, size) + 8));
}

/** A spelled token on a rounded ground that is 24 px tall, about `y`. */
export function chip(
  name: string,
  { left, width, y }: { left: number; width: number; y: number },
  { ground = colour.wash, ...options }: ChipOptions,
): SVGTemplateResult {
  return svg`<rect x=${left.toFixed(1)} y=${y - 12} width=${width.toFixed(1)} height="24" rx="4" fill=${ground}></rect>
    ${label(left + width / 2, y - 1, lettered(name, width - 4, options.size), { ...options, anchor: "middle" })}`;
}

/** For a reading or a description. */
export function quotedToken(token: Pick<Token, "text" | "bytes">): string {
  return `“${fitted(spelled(token), 220)}”`;
}
