/** Where the reader names the answer, picks one of the model's, or takes a better wording. */
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { NARROW_BELOW } from "../figure/frame.ts";
import { panelText } from "../figure/text.ts";
import { chance, shorten } from "../text/format.ts";
import type { Answer } from "./answer.ts";
import type { Answers } from "./following.ts";
import { MODEL_PANEL } from "./page-model.ts";

export const ANSWER_PARAM = panelText({
  label: "Answer",
  about: "The answer to follow. By default, the likeliest word that says something.",
  initial: "",
});

const HEIGHT = 44;

interface Panel {
  data?: unknown;
  values: { sentence: string; answer: string };
  computing: boolean;
  set: (changes: { sentence?: string; answer?: string }) => void;
}

function offers({ data, values, computing, set }: Panel): unknown {
  const run = data as Answer<{ answers: Answers }> | undefined;
  if (!run || run.source === "none") return nothing;
  const { words, followed, wording } = run.answers;
  const reword = ({ target }: Event): void => {
    const sentence = values.sentence.trimEnd();
    // The button is about to go, and the focus would go with it.
    (target as Element).closest<HTMLElement>(".offers")?.focus();
    if (wording && !sentence.endsWith(wording.ending)) set({ sentence: sentence + wording.ending });
  };
  const better =
    wording &&
    html`<button type="button" class="reword" @click=${reword}>
      Add “${wording.ending.trim()}”
    </button>`;
  const chips = words.map(({ text, probability }, rank) => {
    const chosen = text === followed.text;
    const off = !chosen && run.source === "recorded";
    // The likeliest is not named, so that it follows the next sentence too.
    const answer = rank === 0 ? "" : text.trim();
    return html`<button
      type="button"
      aria-pressed=${chosen}
      aria-disabled=${off}
      title=${off ? "Following another answer needs the model" : nothing}
      @click=${(): void => void (off || set({ answer }))}
    >
      ${shorten(text.trim(), 24)} <small>${chance(probability)}</small>
    </button>`;
  });
  return html`<div
    class="offers"
    role="group"
    tabindex="-1"
    aria-label="The model’s likeliest answers"
    aria-busy=${computing}
    translate="no"
  >
    ${chips[0]}${better ?? nothing}${chips.slice(1)}
  </div>`;
}

function answerRow(panel: Panel): TemplateResult {
  const typed = ({ target }: Event): void =>
    panel.set({ answer: (target as HTMLInputElement).value });
  return html`<div class="answer-row">
    <input
      aria-label="Answer to follow"
      placeholder="Your answer"
      autocomplete="off"
      autocapitalize="off"
      spellcheck="false"
      writingsuggestions="false"
      .value=${live(panel.values.answer)}
      @input=${typed}
    />${offers(panel)}
  </div>`;
}

/** Options for `withModel`, with the figure's own `styles`. */
export function withAnswerRow(styles: string): {
  more: typeof answerRow;
  panel: { place: "above"; height: { wide: number; narrow: number } };
  styles: string;
} {
  const { wide, narrow } = MODEL_PANEL.height;
  return {
    more: answerRow,
    panel: { place: "above", height: { wide: wide + HEIGHT, narrow: narrow + HEIGHT } },
    styles: `${styles}
.answer-row { display: flex; align-items: start; gap: 8px; height: ${HEIGHT}px;
  input, button { flex: none; height: 36px; padding: 0 8px; border: 1px solid var(--rule); border-radius: 6px; background: none; color: inherit; font: inherit; font-size: 14px; white-space: nowrap; }
  input { width: 140px; }
  .offers { display: flex; flex: 1; gap: 6px; min-width: 0; overflow: auto hidden; scrollbar-width: thin; outline: none; }
  button { border-color: transparent; background: var(--wash); cursor: pointer; outline-offset: -2px; }
  small { color: var(--muted); font-size: 12px; }
  [aria-pressed=true] { border-color: var(--accent); font-weight: 600; }
  [aria-disabled=true] { color: var(--muted); cursor: default; }
  .reword { color: var(--accent-text); font-weight: 600; }
  @container (width < ${NARROW_BELOW}px) { input { width: 128px; padding: 0 6px; font-size: 16px; } }
  @media print { display: none; }
}`,
  };
}
