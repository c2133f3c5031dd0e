/** Gives an exercise a figure of its own when it is opened, and checks that figure's result. */
import { filledIn, outcomeOf, passes, type Exercise } from "../../kit/learn/questions.ts";
import { reasonOf } from "../../kit/text/words.ts";
import { bringToLife } from "../figure-code.ts";
import { attributesOf } from "../figure-state.ts";
import { onPress, partOf, questionOf, say } from "./card.ts";
import { progressOf, saveProgress } from "./progress.ts";

type FigureElement = HTMLElement & { status: string; result: unknown };

function settled(figure: FigureElement): Promise<void> {
  return new Promise((resolve) => {
    const observer = new MutationObserver(check);
    function check(): void {
      if (figure.status === "computing") return;
      observer.disconnect();
      resolve();
    }
    observer.observe(figure, { attributeFilter: ["status"] });
    check();
  });
}

export class ExerciseCard {
  readonly #card: HTMLDetailsElement;
  readonly #question: Exercise;
  #figure: FigureElement | undefined;

  constructor(card: HTMLDetailsElement) {
    this.#card = card;
    this.#question = questionOf(card);
    this.#setSolved(progressOf(card).solved === true);
    card.addEventListener("toggle", () => card.open && void this.#open());
    card.addEventListener("change", (event) => {
      // The page would take it for an edit of the chapter's own figure.
      event.stopPropagation();
      this.#edited();
    });
    onPress(card, ".check", () => void this.#check());
    onPress(card, ".restart", () => this.#take(this.#question.settings));
    onPress(card, ".solve", () => {
      this.#take(this.#question.solution);
      this.#figure?.scrollIntoView({ block: "nearest" });
    });
  }

  forget(): void {
    this.#take(this.#question.settings);
    this.#setSolved(false);
    saveProgress(this.#card);
  }

  async #open(): Promise<void> {
    if (this.#figure) return;
    const { figure, settings } = this.#question;
    try {
      await bringToLife(figure);
    } catch (error) {
      return say(this.#card, "plain", "", `${reasonOf(error)} Press Check to try again.`);
    }
    if (this.#card.querySelector(".workspace > *")) return;
    this.#figure = document.createElement(`mm-${figure}`) as FigureElement;
    this.#figure.dataset.article = "";
    // A figure's own reset returns to the settings that it first sees.
    this.#set(settings);
    partOf(this.#card, ".workspace").append(this.#figure);
    this.#set({ ...settings, ...progressOf(this.#card).settings });
    say(this.#card, "plain");
  }

  #set(settings: Record<string, string>): void {
    for (const name of Object.keys(this.#question.settings))
      this.#figure?.setAttribute(name, settings[name]);
  }

  #take(settings: Record<string, string>): void {
    this.#set(settings);
    this.#edited();
  }

  #edited(): void {
    if (this.#figure) saveProgress(this.#card, { settings: attributesOf(this.#figure) });
    say(this.#card, "plain");
  }

  #setSolved(solved: boolean): void {
    this.#card.toggleAttribute("data-solved", solved);
    partOf(this.#card, ".state").textContent = solved ? "Solved" : "";
  }

  async #check(): Promise<void> {
    const figure = this.#figure;
    if (!figure) return await this.#open();
    say(this.#card, "plain", "", "Checking…");
    await settled(figure);
    if (figure.status !== "ready")
      return say(this.#card, "plain", "", "The figure has no finished result to check.");
    const { needs, paths, result } = this.#question;
    const outcome = outcomeOf(paths, { result: figure.result, settings: attributesOf(figure) });
    if (outcome.source === "none")
      return say(this.#card, "plain", "", "These settings have no result. The figure says why.");
    const unmet = needs.find(({ test }) => !passes(test, outcome));
    if (unmet) return say(this.#card, "wrong", "Not yet.", filledIn(unmet.otherwise, outcome));
    say(this.#card, "right", "Solved.", filledIn(result, outcome));
    this.#setSolved(true);
    saveProgress(this.#card, { solved: true });
  }
}
