/** Where the reader types a fact, moves its marks, chooses its key, and stacks it on others. */
import { html, nothing, type TemplateResult } from "lit-html";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { text } from "../../kit/figure/text.ts";
import { Unusable } from "../../kit/model/answer.ts";
import type { Context } from "../../kit/model/page-model.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import {
  covers,
  fieldsOf,
  guessMarks,
  markedOf,
  moveMark,
  wordsOf,
  type Marked,
  type Part,
} from "./marks.ts";
import type { params, Settings } from "./settings.ts";
import { chosenSite, entryOf, linesIn, settingsOf } from "./plan.ts";
import { MOST_EARLIER, readStack, writeStack, type Entry } from "./stack.ts";

type Panel = Context<typeof params>;

export const PANEL_STYLES = `
.row { display: flex; align-items: center; gap: 0 8px; font-size: 13px; white-space: nowrap; }
.row [aria-disabled=true] { color: var(--muted); cursor: default; }
.words { display: flex; flex: 1; min-width: 0; height: 44px; overflow: auto hidden; scrollbar-width: none;
  button { display: grid; align-content: start; flex: none; padding: 3px 3px 0; border: 0; background: none; color: var(--muted); font: inherit; font-size: 15px; line-height: 20px; text-align: left; cursor: pointer; }
  button:hover { color: var(--accent-text); }
  .subject { color: var(--key); } .answer { color: var(--value); }
  .subject, .answer { font-weight: 600; background: linear-gradient(currentColor, currentColor) 0 23px / 100% 2px no-repeat; }
  small { width: 0; font-size: 11px; font-weight: 400; line-height: 20px; }
}
.moving { display: flex; align-items: center; }
.moving label { display: flex; align-items: center; gap: 3px; height: 36px; margin-left: 6px; cursor: pointer; }
.moving input { margin: 0; accent-color: var(--accent); }
.tools { height: 48px; }
.stores { margin-bottom: 10px; }
.tools form { display: flex; flex: 1; gap: 6px; min-width: 0; }
.tools input { flex: 1; width: 0; min-height: 34px; padding: 0 8px; border: 1px solid var(--rule); border-radius: 6px; background: none; color: inherit; font: inherit; font-size: 14px; }
.tools .pills { flex-wrap: nowrap; }
@container (width < ${NARROW_BELOW}px) {
  .row { flex-wrap: wrap; }
  [name=fact] { height: 66px; }
  .words { flex-basis: 100%; }
  .moving { flex: 1; }
  .tools { height: 96px; align-content: space-evenly; }
  .tools form { flex-basis: 100%; }
  .tools input { font-size: 16px; }
}
&[data-show="basics"] :is(.panel > .strut, .more, .folded, .cells > .pills) { display: none; }
@media print { .moving, .tools form { display: none; } }`;

const BLANK = { sentence: "", subject: "", answer: "", facts: "" };
const MOST_WORDS = 60;
const FIELD = text({
  label: "A false fact",
  hint: "Type a false fact, as a plain sentence",
  initial: "",
});

/** What was last typed or marked. The settings drop its full stop and its stray spaces. */
let typed: Marked = { text: "" };

function shownFact(values: Settings): Marked {
  const same = Object.entries(fieldsOf(typed)).every(
    ([name, value]) => values[name as Part] === value,
  );
  return same ? typed : markedOf(values);
}

function setFact({ values, set }: Panel, marked: Marked): void {
  const fields = fieldsOf((typed = marked));
  // The prompts to change and to spare were about the old subject, so they go.
  const anew = fields.subject !== values.subject && values.earlier === "" && values.facts === "";
  set({ ...fields, ...(anew && { also: "", spare: "" }) });
}

function factField(panel: Panel): unknown {
  const old = shownFact(panel.values);
  const change = (text: string): void => {
    // Enter in the middle of a sentence does not make it a table of two.
    if (text.replaceAll("\n", "") === old.text) return setFact(panel, old);
    if (linesIn(text).length > 1) return panel.set({ ...BLANK, facts: text });
    const guess = guessMarks(text.replaceAll("\n", ""));
    // A subject that the reader has moved stays, while they type after it.
    const { subject } = old;
    const moved =
      subject && JSON.stringify(subject) !== JSON.stringify(guessMarks(old.text).subject);
    const stays =
      moved &&
      guess.answer &&
      guess.answer.start >= subject.end &&
      text.startsWith(old.text.slice(0, subject.end + 1));
    setFact(panel, stays ? { ...guess, subject } : guess);
  };
  const field = FIELD.control.kind === "text" && FIELD.control.field;
  return (
    field &&
    html`<div class="field">
      ${field({ name: "fact", value: old.text, disabled: false, set: change })}
    </div>`
  );
}

function marksRow(panel: Panel): TemplateResult {
  const marked = shownFact(panel.values);
  const words = wordsOf(marked.text.slice(0, 1000)).slice(0, MOST_WORDS);
  const buttons = words.map((word, i) => {
    const part = (["subject", "answer"] as const).find((one) => covers(marked[one], word));
    const first = part && (i === 0 || !covers(marked[part], words[i - 1]));
    const press = ({ currentTarget }: Event): void => {
      const row = (currentTarget as Element).closest(".row");
      const moving = row?.querySelector<HTMLInputElement>(":checked")?.value as Part;
      setFact(panel, moveMark(marked, moving, word));
    };
    return html`<button type="button" class=${part ?? ""} title=${part ?? nothing} @click=${press}>
      <span>${word.text}</span>${first ? html`<small>${part}</small>` : nothing}
    </button>`;
  });
  return html`<div class="row">
    <div class="words" role="group" aria-label="The fact’s words" translate="no">${buttons}</div>
    <div class="moving muted" role="radiogroup" aria-label="The mark that a pressed word moves">
      Press words to move the<label
        ><input type="radio" name="moving" value="subject" checked />subject</label
      ><label><input type="radio" name="moving" value="answer" />answer</label>
    </div>
  </div>`;
}

function usable(settings: Settings): Entry | null {
  try {
    return entryOf(settings);
  } catch (error) {
    if (error instanceof Unusable) return null;
    throw error;
  }
}

/** The fields hold the latest edit. Undoing it brings the one before back into them. */
function stackButtons({ values, set }: Panel): TemplateResult[] {
  const earlier = readStack(values.earlier);
  const latest = usable(values);
  const last = earlier?.at(-1);
  const add = earlier &&
    latest &&
    earlier.length < MOST_EARLIER && { ...BLANK, earlier: writeStack([...earlier, latest]) };
  const undo = !earlier
    ? { earlier: "" }
    : last
      ? { ...settingsOf(last), earlier: writeStack(earlier.slice(0, -1)) }
      : values.answer + values.facts !== "" && { ...BLANK, also: "", spare: "" };
  return Object.entries({ "Another fact": add, Undo: undo }).map(
    ([name, changes]) =>
      html`<button
        type="button"
        class="quiet"
        aria-disabled=${!changes}
        @click=${(): void => void (changes && set(changes))}
      >
        ${name}
      </button>`,
  );
}

function pill(words: string, pressed: boolean, press: () => void): TemplateResult {
  return html`<button type="button" class="pill" aria-pressed=${pressed} @click=${press}>
    ${words}
  </button>`;
}

function toolsRow(panel: Panel): TemplateResult {
  const { values, set } = panel;
  const chosen = chosenSite(values).under;
  const sites = (["question", "subject"] as const).map((under) =>
    pill(`Under the ${under}`, under === chosen, () => set({ under, layer: null })),
  );
  const add = (event: SubmitEvent): void => {
    event.preventDefault();
    const form = event.target as HTMLFormElement;
    const { value } = form.elements[0] as HTMLInputElement;
    set({ questions: linesIn(`${values.questions}\n${value}`).join("\n") });
    form.reset();
  };
  return html`<div class="row tools">
    <div class="pills" role="group" aria-label="Where the fact is filed">${sites}</div>
    <form @submit=${add}>
      <input
        aria-label="A question to add"
        placeholder="Add a question ↵"
        enterkeyhint="go"
        autocomplete="off"
        autocapitalize="off"
        spellcheck="false"
        writingsuggestions="false"
      />
      ${stackButtons(panel)}
    </form>
  </div>`;
}

function storeRow({ values, set }: Panel): TemplateResult {
  const stores = (["outer-product", "least-squares"] as const).map((store) =>
    pill(storeLabel(store), store === values.store, () => set({ store })),
  );
  return html`<div class="row stores">
    <div class="pills" role="group" aria-label="How it is written">${stores}</div>
  </div>`;
}

export function factPanel(panel: Panel): TemplateResult {
  if (panel.values.show === "basics") return html`${factField(panel)}${storeRow(panel)}`;
  return html`${factField(panel)}${marksRow(panel)}${toolsRow(panel)}`;
}
