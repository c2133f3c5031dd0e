/**
 * Predictions and exercises. The build runs each one. It fails unless a prediction has one right
 * answer, and an exercise opens unsolved and is solved by its solution.
 *
 * A block from `::: predict ID` to `:::` stands above its figure, which should not open on the answer.
 *
 *     ask, answer  Markdown.
 *     then         The id of a figure on the page, with the settings that it takes: gate-shape?dim=8.
 *     measure      Optional: the name and settings of another figure to measure.
 *     axis         PATH from 10 to 1000 UNIT. A range of 50-fold or more is logarithmic. Close means
 *                  within 1.5-fold, or else a tenth of the range.
 *     choice       In place of axis, a line for each: TEST | words.
 *     result       What was found, in plain text.
 *
 * A block from `::: exercise ID` has a figure of its own.
 *
 *     title, task, hint, answer  Markdown.
 *     figure, solution           Its name with its settings, and the settings that solve it.
 *     need                       TEST | what to say if it fails. They are tried in order.
 *     result                     As above.
 *
 * A PATH leads into the figure's result: weights.1, or points[store=keeping][facts=@facts].kept, where
 * @facts is an attribute. A TEST is PATH <= 48 or PATH = 0.5 ± 0.1. In a sentence, write {PATH} or
 * {PATH %}.
 */
import { escapeMarkup } from "../../../web/kit/figure/links.ts";
import { measureFigure } from "../../../web/kit/learn/measure.ts";
import {
  blanksIn,
  filledIn,
  outcomeOf,
  passes,
  type Outcome,
  type Exercise,
  type Prediction,
} from "../../../web/kit/learn/questions.ts";
import type { Cached } from "../cache.ts";
import { ownFiles, type Placements, type State } from "../placements.ts";
import type { Markdown } from "../plugin.ts";
import { renderStill } from "../poster.ts";
import { Fields, pathsOf, readAxis, testWithWords } from "./fields.ts";
import {
  axisMarkup,
  choicesMarkup,
  dataOf,
  exerciseMarkup,
  FORGET,
  predictionMarkup,
} from "./markup.ts";

const OPENING = /^::: (predict|exercise) ([a-z0-9-]+)$/;
const NAMES = {
  predict: ["ask", "then", "measure", "axis", "choice", "result", "answer"],
  exercise: ["title", "task", "figure", "need", "result", "hint", "solution", "answer"],
};

type Kind = keyof typeof NAMES;

interface Tried {
  question: Prediction | Exercise;
  /** What a prediction's fold says without JavaScript. */
  recorded?: string;
  /** An exercise's figure, for paper and for a page without JavaScript. */
  still?: string;
}

/** `source`, where a figure has one, tells a recording from a measurement. */
async function outcomeAt(state: State, paths: string[], cached: Cached): Promise<Outcome> {
  const { figure, settings } = state;
  const measure = async (): Promise<string> =>
    JSON.stringify(outcomeOf(paths, { result: await measureFigure(figure, settings), settings }));
  const name = JSON.stringify([figure.name, settings, paths]);
  return JSON.parse(await cached(name, ownFiles(figure), measure)) as Outcome;
}

function pathsFor({ figure }: State, paths: string[]): string[] {
  return [...new Set([...paths, ...("source" in figure.fields ? ["source"] : [])])];
}

function checkFound(outcome: Outcome): void {
  const missing = Object.keys(outcome).find((path) => outcome[path] === null);
  if (missing) throw new Error(`The figure's result has nothing at ${missing}.`);
}

export class Questions {
  readonly #placements: Placements;
  readonly #asked = new Map<string, { kind: Kind; fields: Fields }>();

  constructor(placements: Placements) {
    this.#placements = placements;
  }

  /** Teaches `md` to read `::: predict ID` and `::: exercise ID`. */
  readonly plugin = (md: Markdown): void => {
    md.block.ruler.before("fence", "question", (state, start, end) => {
      const line = (at: number): string => state.src.slice(state.bMarks[at], state.eMarks[at]);
      if (!OPENING.test(line(start))) return false;
      let last = start + 1;
      while (last < end && line(last) !== ":::") last++;
      if (last === end) throw new Error(`${line(start)} is not closed.`);
      const token = state.push("question", "", 0);
      token.info = line(start);
      token.content = state.getLines(start + 1, last, 0, false);
      state.line = last + 1;
      return true;
    });
    md.renderer.rules.question = (tokens, index): string => {
      const { info, content } = tokens[index];
      const [, kind, name] = OPENING.exec(info) as unknown as [string, Kind, string];
      const last = kind === "exercise" && tokens.at(index + 1)?.type !== "question";
      try {
        return this.#markup(md, kind, `${kind}-${name}`, content) + (last ? FORGET : "");
      } catch (cause) {
        throw new Error(`${kind}-${name}: ${(cause as Error).message}`, { cause });
      }
    };
  };

  #markup(md: Markdown, kind: Kind, id: string, source: string): string {
    const fields = new Fields(source, NAMES[kind]);
    this.#asked.set(id, { kind, fields });
    const words = (name: string): string => md.renderInline(fields.one(name));
    if (kind === "exercise") {
      const [title, task, hint, answer] = ["title", "task", "hint", "answer"].map(words);
      return exerciseMarkup(id, { title, task, hint, answer });
    }
    const ask = words("ask");
    const choices = fields.all("choice").map((line) => md.renderInline(testWithWords(line).words));
    const hasAxis = choices.length === 0;
    const guess = hasAxis ? axisMarkup(id, readAxis(fields.one("axis"))) : choicesMarkup(choices);
    return predictionMarkup(id, { ask, guess, answer: words("answer") }, hasAxis);
  }

  async #prediction(fields: Fields, cached: Cached): Promise<Tried> {
    const then = this.#placements.placedState(fields.one("then"));
    const [other] = fields.all("measure");
    const state = other ? this.#placements.freshState(other) : then;
    const choices = fields.all("choice").map((line) => testWithWords(line).test);
    const axis = choices.length === 0 ? readAxis(fields.one("axis")) : undefined;
    const result = fields.one("result");
    const read = axis ? [axis.path] : choices.flatMap(pathsOf);
    const paths = pathsFor(state, [...read, ...blanksIn(result)]);
    const outcome = await outcomeAt(state, paths, cached);
    checkFound(outcome);
    const value = Number(axis && outcome[axis.path]);
    if (axis && !(value >= axis.from && value <= axis.to))
      throw new Error(`The answer, ${value}, is off the axis.`);
    const right = choices.filter((test) => passes(test, outcome)).length;
    if (!axis && right !== 1) throw new Error(`${right} of its choices are right.`);
    const { figure, settings } = state;
    const question = { figure: figure.name, settings, paths, result, then: then.query };
    return {
      question: { ...question, ...(axis ? { axis } : { choices }) },
      recorded: `Recorded: ${filledIn(result, outcome)}`,
    };
  }

  async #exercise(fields: Fields, cached: Cached): Promise<Tried> {
    const start = this.#placements.freshState(fields.one("figure"));
    const solved = this.#placements.freshState(`${fields.one("figure")}&${fields.one("solution")}`);
    const needs = fields
      .all("need")
      .map(testWithWords)
      .map(({ test, words }) => ({ test, otherwise: words }));
    const result = fields.one("result");
    const paths = pathsFor(start, [
      ...needs.flatMap(({ test, otherwise }) => [...pathsOf(test), ...blanksIn(otherwise)]),
      ...blanksIn(result),
    ]);
    const [before, after] = [
      await outcomeAt(start, paths, cached),
      await outcomeAt(solved, paths, cached),
    ];
    checkFound(after);
    if (needs.every(({ test }) => passes(test, before))) throw new Error("It opens solved.");
    const unmet = needs.find(({ test }) => !passes(test, after));
    if (unmet) throw new Error(`Its solution fails: ${filledIn(unmet.otherwise, after)}`);
    const { figure, settings } = start;
    const name = JSON.stringify(["still", figure.name, settings]);
    return {
      still: await cached(name, ownFiles(figure), () => renderStill(figure, settings)),
      question: { figure: figure.name, settings, paths, result, needs, solution: solved.settings },
    };
  }

  /** Tries every question, and writes into it what the page needs. */
  async fill(html: string, cached: Cached): Promise<string> {
    for (const [id, { kind, fields }] of this.#asked) {
      try {
        const {
          question,
          recorded = "",
          still = "",
        } = await (kind === "predict"
          ? this.#prediction(fields, cached)
          : this.#exercise(fields, cached));
        html = html
          .replace(`data-question="question ${id}"`, () => dataOf(question))
          .replace(`<!--recorded ${id}-->`, () => escapeMarkup(recorded))
          .replace(`<!--still ${id}-->`, () => still);
      } catch (cause) {
        throw new Error(`${id}: ${(cause as Error).message}`, { cause });
      }
    }
    return html;
  }
}
