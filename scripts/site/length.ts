/** How long a page is, to a reader who opens no fold. */
import { is, parse, textOf, walk } from "./tree.ts";

/** Both are estimates: an unhurried pace, and the time to try a figure or make a prediction. */
const WORDS_A_MINUTE = 200;
const MINUTES_A_FIGURE = 1 / 3;

export interface Length {
  /** Outside captions and folds. A formula counts as one. */
  words: number;
  /** To the nearest five. */
  minutes: number;
}

export function lengthOf(html: string): Length {
  let [text, captions, figures] = ["", "", 0];
  const unread = [
    "details",
    "svg",
    "button",
    ".katex",
    ".citation",
    ".axis",
    ".typed",
    ".note-mark",
  ];
  for (const { node, around } of walk(parse(html), (element) => is(element, ...unread))) {
    if (is(node, "figure", ".prediction")) figures += 1;
    const read = is(node, ".katex")
      ? "x"
      : is(node, ".choice")
        ? ` ${textOf(node)} `
        : "value" in node
          ? node.value
          : "";
    if (around.some((element) => is(element, "figure"))) captions += read;
    else text += read;
  }
  const count = (all: string): number => all.match(/\S*[\p{L}\d]\S*/gu)?.length ?? 0;
  const minutes = (count(text) + count(captions)) / WORDS_A_MINUTE + figures * MINUTES_A_FIGURE;
  return { words: count(text), minutes: Math.max(5, 5 * Math.round(minutes / 5)) };
}
