/** What the figure says about a head. */
import type { ClosePair } from "#generated/bindings.ts";
import type { KeyLabel } from "../../kit/report/closest-pairs.ts";
import { percent, whole } from "../../kit/text/format.ts";
import type { OpenHead } from "./open-head.ts";
import type { Habit, StoredHead } from "./stored.ts";

const CONTEXT_TOKENS = 16;

const HABITS: Record<Habit, string> = {
  first: "the first token",
  self: "the current token",
  previous: "the previous token",
  copy: "earlier copies",
  afterCopy: "what followed a copy",
};

export function habitInWords({ habits }: StoredHead): string {
  const [habit, share] = Object.entries(habits).sort((a, b) => b[1] - a[1])[0];
  return `${percent(share)} of its attention is on ${HABITS[habit as Habit]}.`;
}

export function positionInWords({ positionShare }: StoredHead): string {
  return `Position explains ${percent(positionShare)} of its keys’ variance.`;
}

export function sourceInWords({ source, keysMissing }: OpenHead): string {
  if (source === "live") return "measured live";
  return keysMissing ? "stored; keys did not load" : "stored numbers";
}

/** A token with as much around it as the model saw in the same passage. */
export function tokenLabel({ tokens, summary }: OpenHead, row: number): KeyLabel {
  const position = row % summary.passageTokens;
  const place = whole(position + 1);
  if (!tokens) return { text: `token ${whole(row + 1)} (text did not load)`, place };
  const start = row - position;
  const end = Math.min(row + 1 + CONTEXT_TOKENS, start + summary.passageTokens);
  // A token's leading space is drawn with the words before it, so that tokens line up.
  const [, space, text] = /^( ?)(.+)$/s.exec(tokens[row]) ?? ["", "", ""];
  return {
    before: tokens.slice(Math.max(start, row - CONTEXT_TOKENS), row).join("") + space,
    text,
    after: tokens.slice(row + 1, end).join(""),
    place,
  };
}

/** In most heads the passages' first tokens make six near-identical pairs. One stands for all. */
export function tellingPairs(pairs: readonly ClosePair[], passageTokens: number): ClosePair[] {
  const opens = ({ first, second }: ClosePair): boolean =>
    first % passageTokens === 0 && second % passageTokens === 0;
  const kept = pairs.find(opens);
  return pairs.filter((pair) => pair === kept || !opens(pair));
}
