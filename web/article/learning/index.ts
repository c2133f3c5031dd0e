import { ExerciseCard } from "./exercise.ts";
import { PredictionCard } from "./prediction.ts";

/** Brings the page's predictions and exercises to life, as the reader left them. */
export function askQuestions(): void {
  const all = <T extends HTMLElement>(selector: string): T[] => [
    ...document.querySelectorAll<T>(selector),
  ];
  const cards = [
    ...all(".prediction").map((card) => new PredictionCard(card)),
    ...all<HTMLDetailsElement>(".exercise").map((card) => new ExerciseCard(card)),
  ];
  document.querySelector(".forget button")?.addEventListener("click", () => {
    if (!confirm("Forget your predictions and exercises for this part?")) return;
    for (const card of cards) card.forget();
  });
}
