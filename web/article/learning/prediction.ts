/** Takes the reader's prediction, measures, and shows both. */
import { definitionOf } from "../../elements/on-demand.ts";
import {
  judge,
  placeOf,
  valueAtPlace,
  withUnit,
  type Axis,
  filledIn,
  outcomeOf,
  passes,
  type Outcome,
  type Prediction,
} from "../../kit/learn/questions.ts";
import { loadCode } from "../../kit/load/code.ts";
import { shorten } from "../../kit/text/format.ts";
import { typedNumber } from "../../kit/text/typed-number.ts";
import { reasonOf } from "../../kit/text/words.ts";
import { resetFigure, setFigure } from "../figure-links.ts";
import { whenSettled } from "../settling.ts";
import { onPress, partOf, questionOf, say } from "./card.ts";
import { progressOf, saveProgress } from "./progress.ts";

type Guess = number | null;

function mark(flag: HTMLElement, axis: Axis, value: number): void {
  flag.style.setProperty("--place", String(placeOf(axis, value)));
  partOf(flag, "b").textContent = withUnit(axis, value);
}

function fieldFor(card: Element): HTMLInputElement | null {
  const standIn = card.querySelector(".typed");
  if (!standIn) return null;
  const field = Object.assign(document.createElement("input"), {
    className: standIn.className,
    type: "text",
    inputMode: "decimal",
    autocomplete: "off",
    placeholder: standIn.textContent,
    ariaLabel: "Type your guess",
  });
  // Autofill lays out every field that it finds.
  whenSettled(card, () => standIn.replaceWith(field));
  return field;
}

export class PredictionCard {
  readonly #card: HTMLElement;
  readonly #question: Prediction;
  readonly #slider: HTMLInputElement | null;
  readonly #field: HTMLInputElement | null;
  readonly #choices: HTMLButtonElement[];
  #guess: Guess = null;
  #measuring: AbortController | undefined;

  constructor(card: HTMLElement) {
    this.#card = card;
    this.#question = questionOf(card);
    this.#slider = card.querySelector("[type=range]");
    this.#field = fieldFor(card);
    this.#choices = [...card.querySelectorAll<HTMLButtonElement>(".choice")];
    this.#choices.forEach((choice, i) => (choice.onclick = (): void => this.#answer(i)));
    // A press on the thumb where it rests is a mark too.
    for (const type of ["input", "click"]) this.#slider?.addEventListener(type, () => this.#move());
    this.#field?.addEventListener("input", () => this.#type());
    for (const input of [this.#slider, this.#field])
      input?.addEventListener("keydown", ({ key }) => key === "Enter" && this.#submit());
    onPress(card, ".measure", () => this.#submit());
    onPress(card, ".skip", () => this.#answer(null));
    onPress(card, ".again", () => {
      this.forget();
      (this.#slider ?? this.#choices[0]).focus();
    });

    this.#enter("asking");
    const { guess, outcome } = progressOf(card);
    if (guess !== null && typeof guess !== "number") return;
    // Anything that the reader has done to the figure since is restored after this.
    setFigure({ query: this.#question.then, own: true });
    if (outcome && this.#question.paths.every((path) => Object.hasOwn(outcome, path)))
      this.#show(guess, outcome);
    // The page was left before the measurement ended.
    else void this.#measure(guess);
  }

  /** Asks again, with the figure as it was. */
  forget(): void {
    if (this.#card.dataset.state !== "asking") resetFigure(this.#question.then);
    this.#measuring?.abort();
    saveProgress(this.#card);
    this.#enter("asking");
    this.#propose(null);
  }

  #enter(state: "asking" | "measuring" | "answered"): void {
    this.#card.dataset.state = state;
    partOf<HTMLDetailsElement>(this.#card, ".answer").open = state === "answered";
    for (const control of this.#card.querySelectorAll<HTMLInputElement>("input, button"))
      control.disabled = control.matches(".again") === (state === "asking");
    if (this.#field) this.#field.disabled = state !== "asking";
    for (const choice of this.#choices) delete choice.dataset.right;
  }

  #marked(): Guess {
    const [{ axis }, slider] = [this.#question, this.#slider];
    return axis && slider ? valueAtPlace(axis, slider.valueAsNumber / Number(slider.max)) : null;
  }

  #move(): void {
    this.#propose(this.#marked());
  }

  #propose(guess: Guess): void {
    if (this.#field) this.#field.value = "";
    this.#showGuess(guess);
    say(this.#card, "plain");
  }

  #type(): void {
    const { from, to, unit } = this.#question.axis as Axis;
    const typed = typedNumber(this.#field?.value ?? "", { whole: to >= 10, share: unit === "%" });
    this.#showGuess(typed >= from && typed <= to ? typed : null);
    say(this.#card, "plain");
  }

  #submit(): void {
    if (this.#guess !== null) return this.#answer(this.#guess);
    const [axis, text] = [this.#question.axis as Axis, this.#field?.value.trim()];
    const range = `from ${withUnit(axis, axis.from)} to ${withUnit(axis, axis.to)}`;
    const refusal = text && `The line runs ${range}, and “${shorten(text, 40)}” is not on it.`;
    say(this.#card, "plain", "", refusal || "Place your mark on the line first, or skip.");
  }

  #showGuess(guess: Guess): void {
    const [{ axis }, slider] = [this.#question, this.#slider];
    this.#guess = guess;
    this.#card.toggleAttribute("data-marked", guess !== null);
    this.#choices.forEach((choice, i) => choice.setAttribute("aria-pressed", String(i === guess)));
    if (!axis || !slider) return;
    // Low on a logarithmic axis several steps give one value, and the keys must get past them.
    if (guess !== this.#marked())
      slider.valueAsNumber = Math.round(placeOf(axis, guess ?? 0) * Number(slider.max));
    slider.setAttribute("aria-valuetext", guess === null ? "No mark yet" : withUnit(axis, guess));
    if (guess !== null) mark(partOf(this.#card, ".yours"), axis, guess);
  }

  #answer(guess: Guess): void {
    saveProgress(this.#card, { guess });
    setFigure({ query: this.#question.then, own: true });
    void this.#measure(guess);
    // The control that was pressed can no longer hold the focus.
    partOf(this.#card, ".verdict").focus({ preventScroll: true });
  }

  /** Measures apart from the figure, so that the reader is free to move that meanwhile. */
  async #measure(guess: Guess): Promise<void> {
    const { figure, settings, paths } = this.#question;
    const { signal } = (this.#measuring = new AbortController());
    this.#enter("measuring");
    this.#showGuess(guess);
    say(this.#card, "plain", "", "Measuring…");
    try {
      const [{ measureFigure }, definition] = await Promise.all([
        loadCode(() => import("../../kit/learn/measure.ts")),
        definitionOf(figure),
      ]);
      const result = await measureFigure(definition, settings, signal);
      if (signal.aborted) return;
      const outcome = outcomeOf(paths, { result, settings });
      saveProgress(this.#card, { outcome });
      this.#show(guess, outcome);
    } catch (error) {
      if (signal.aborted) return;
      this.#enter("answered");
      this.#card.dataset.state = "failed";
      say(this.#card, "plain", "Nothing could be measured.", reasonOf(error));
    }
  }

  #show(guess: Guess, outcome: Outcome): void {
    const { axis, choices = [], result } = this.#question;
    this.#enter("answered");
    this.#showGuess(guess);
    const right = choices.findIndex((test) => passes(test, outcome));
    if (right >= 0) this.#choices[right].dataset.right = "";
    const found = `${outcome.source === "recorded" ? "In the recording" : "Measured"}: ${filledIn(result, outcome)}`;
    const measured = Number(axis && outcome[axis.path]);
    if (axis) mark(partOf(this.#card, ".found"), axis, measured);
    if (guess === null) return say(this.#card, "plain", "", found);
    const verdict = axis ? judge(axis, guess, measured) : guess === right ? "Right" : "Not so";
    const good = verdict === "Right" || verdict === "Close";
    say(this.#card, good ? "right" : "wrong", `${verdict}.`, found);
  }
}
