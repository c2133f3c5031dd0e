/** The HTML of questions. Without JavaScript it is the question and a fold with the answer. */
import { escapeMarkup } from "../../../web/kit/figure/links.ts";
import { isLogarithmic, placeOf, stepsOf, type Axis } from "../../../web/kit/learn/questions.ts";
import { compact, percent } from "../../../web/kit/text/format.ts";

const VERDICT = '<p class="verdict" role="status" tabindex="-1"></p>';

/** web/article/learning/prediction.ts puts a field in its place. */
const TYPED = '<span class="typed">Or type it</span>';

function button(kind: string, words: string, more = ""): string {
  return `<button type="button" class="${kind}"${more}>${words}</button>`;
}

function ticksOf(axis: Axis): number[] {
  const { from, to } = axis;
  if (!isLogarithmic(axis)) return [0, 1, 2, 3, 4].map((i) => from + (i * (to - from)) / 4);
  const first = Math.ceil(Math.log10(from));
  return Array.from(
    { length: Math.floor(Math.log10(to)) - first + 1 },
    (_, i) => 10 ** (first + i),
  );
}

export function axisMarkup(id: string, axis: Axis): string {
  const ticks = ticksOf(axis).map((tick) => {
    const x = `${(100 * placeOf(axis, tick)).toFixed(1)}%`;
    const words = axis.unit === "%" ? percent(tick) : compact(tick);
    return `<line x1="${x}" x2="${x}" y2="7"/><text x="${x}" y="21">${words}</text>`;
  });
  return `<div class="axis"><span class="flag unmarked" aria-hidden="true">Place your mark on the line</span><span class="flag yours" aria-hidden="true">You: <b></b></span><input type="range" max="${stepsOf(axis)}" value="0" autocomplete="off" aria-labelledby="${id}-ask" aria-valuetext="No mark yet"><svg aria-hidden="true">${ticks.join("")}</svg><span class="flag found" aria-hidden="true"><span>Found: <b></b></span></span></div>`;
}

export function choicesMarkup(choices: readonly string[]): string {
  const buttons = choices.map((words) => button("choice", words, ' aria-pressed="false" disabled'));
  return `<div class="choices">${buttons.join("")}</div>`;
}

export function predictionMarkup(
  id: string,
  words: { ask: string; guess: string; answer: string },
  hasAxis: boolean,
): string {
  return `<div class="prediction" id="${id}" role="group" aria-labelledby="${id}-ask" data-state="asking" data-question="question ${id}">
<p class="ask" id="${id}-ask"><b class="kind">Predict</b> ${words.ask}</p>${words.guess}
<div class="actions">${hasAxis ? TYPED + button("measure", "Measure it") : ""}${button("skip", "Skip")}</div>${VERDICT}
<details class="answer"><summary>Answer</summary><p class="recorded"><!--recorded ${id}--></p><p>${words.answer}</p></details>
<div class="actions">${button("again", "Ask me again")}</div></div>\n`;
}

export function exerciseMarkup(
  id: string,
  words: { title: string; task: string; hint: string; answer: string },
): string {
  return `<details class="exercise" id="${id}" data-question="question ${id}"><summary><span>${words.title}</span> <span class="state"></span></summary>
<p>${words.task}</p><div class="workspace"></div><!--still ${id}-->
<div class="actions">${button("check", "Check")}${button("restart", "Start again")}</div>${VERDICT}
<details><summary>Hint</summary><p>${words.hint}</p></details>
<details><summary>Worked answer</summary><p>${words.answer}</p><div class="actions">${button("solve", "Show it in the figure")}</div></details></details>\n`;
}

export const FORGET = `<div class="forget"><span>Your answers stay in this browser.</span> ${button("quiet", "Forget them")}</div>\n`;

export function dataOf(question: object): string {
  return `data-question="${escapeMarkup(JSON.stringify(question))}"`;
}
