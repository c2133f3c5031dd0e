/** Tokens as people can read them: a space, a line break or part of a character must show. */
import { svg, type SVGTemplateResult } from "lit-html";
import type { Token } from "../../engine/model/language-model.ts";
import { colour } from "../draw/theme.ts";
import { fitted } from "../text/words.ts";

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

/** For a reading or a description. */
export function quotedToken(token: Pick<Token, "text" | "bytes">): string {
  return `“${fitted(spelled(token), 220)}”`;
}
