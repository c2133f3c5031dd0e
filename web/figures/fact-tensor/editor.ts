import { FACT_LIMITS } from "#generated/catalogue.ts";
import { html, nothing, svg, type SVGTemplateResult, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { withLayout, type FactLayout } from "../../formats/facts/layout.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import {
  listFacts,
  type FactsInput,
  type FactSource,
  type NamedFacts,
} from "../../kit/facts/facts.ts";
import { readTable, replaceTable } from "../../kit/facts/own-facts.ts";
import type { PanelContext } from "../../kit/figure/figure.ts";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { errorMessage } from "../../kit/figure/messages.ts";
import { shorten, whole } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import type { FactTensor } from "./data.ts";

type Context = PanelContext<{ facts: FactSource }, FactTensor, FactsInput>;

export const EDITOR = { width: 232, height: 316, row: 22 };
/** Beyond this a text is far over the limits, and numbering its rows would only slow typing. */
const MOST_NUMBERED_ROWS = 3 * FACT_LIMITS.facts;
const LIMITS_IN_WORDS = `Up to ${whole(FACT_LIMITS.facts)} facts, ${FACT_LIMITS.subjects} subjects, ${FACT_LIMITS.predicates} predicates and ${FACT_LIMITS.objects} objects.`;

function noteFor({ values, input }: Context): string {
  if (values.facts === "countries") return "From countries-list by Annexare Studio, MIT licence.";
  if (values.facts !== "yours" || !input?.triples) return LIMITS_IN_WORDS;
  const { triples, notes } = input;
  const first = triples[0].map((word) => shorten(word, 20)).join(" → ");
  const count = triples.length === 1 ? "1 fact:" : `${whole(triples.length)} facts, such as`;
  return [`Read ${count} ${first}.`, ...notes].join(" ");
}

const LAYOUTS: Record<FactLayout, string> = {
  plain: "Subject, predicate, object",
  header: "Header, then those three",
  wide: "A column per predicate",
};

/** How the reader's table is read. Choosing adds a comment to it that says so. */
function layoutChooser(
  { setInput }: Context,
  { text, layout, earlier, file }: FactsInput,
): TemplateResult {
  const choose = ({ target }: Event): void =>
    setInput({
      ...readTable(withLayout(text, (target as HTMLSelectElement).value as FactLayout), earlier),
      file,
    });
  return html`<select aria-label="How the table is read" @change=${choose}>
    ${Object.entries(LAYOUTS).map(([value, words]) => html`<option value=${value} .selected=${live(value === layout)}>${words}</option>`)}
  </select>`;
}

/** The ways between the reader's table, the examples and the tables that it replaced. */
function offers({ values, input, setInput }: Context, text: string, locked: boolean): unknown {
  const offer = (words: string, next: () => FactsInput | undefined): TemplateResult =>
    html`<button type="button" @click=${(): void => setInput(next())}>${words}</button>`;
  if (locked) {
    return html`<p class="offers">
      Your table is under Yours. ${offer("Edit this one", () => replaceTable(text, input))}
    </p>`;
  }
  const [latest, ...rest] = input?.earlier ?? [];
  if (values.facts !== "yours" || latest === undefined) return nothing;
  const blank = text.trim() === "";
  return html`<p class="offers">
    ${offer("Bring back earlier table", () => readTable(latest, blank ? rest : [...rest, text]))}
    ${blank ? offer("Forget all", () => undefined) : nothing}
  </p>`;
}

export function editor(context: Context): TemplateResult {
  const { data, values, input, error } = context;
  const own = values.facts === "yours" && input !== undefined;
  const text = own ? input.text : (data?.text ?? "");
  // Typing makes the text on show the reader's table, which must not wipe out the one they have.
  const locked = !own && input !== undefined && input.text.trim() !== "";
  const type = ({ target }: Event): void =>
    context.setInput(readTable((target as HTMLTextAreaElement).value, input?.earlier ?? []));
  const choose = ({ target }: Event): void => {
    const picker = target as HTMLInputElement;
    context.openFiles(picker.files ?? []);
    picker.value = "";
  };
  const rows = Math.min(MOST_NUMBERED_ROWS, text.split("\n").length);
  const numbers = Array.from({ length: rows }, (_, i) => i + 1).join("\n");
  // A prerendered text area has no value, so its placeholder shows the facts.
  const placeholder = text.slice(0, 500) || "Type, paste or drop a CSV";
  return html`<div class="editor">
    <div class="head">
      ${own ? layoutChooser(context, input) : html`<b>${LAYOUTS.plain}</b>`}
      <label class="open"
        >Open file<input type="file" aria-label="Open a CSV or TSV file" @change=${choose}
      /></label>
    </div>
    <div class="rows" ?hidden=${!data && !input}>
      <pre class="numbers" aria-hidden="true">${numbers}</pre>
      <textarea
        aria-label="Facts, one a row: subject, predicate, object"
        placeholder=${placeholder}
        rows=${rows + 1}
        wrap="off"
        spellcheck="false"
        autocapitalize="off"
        .value=${live(text)}
        ?readonly=${locked}
        @input=${type}
      ></textarea>
    </div>
    ${offers(context, text, locked)}
    <div class="note" tabindex="0">
      ${error === undefined ? html`<p class="muted" role="status">${data ? noteFor(context) : nothing}</p>` : errorMessage(error)}
    </div>
  </div>`;
}

/** In the wide layout the editor lies over the drawing's own list, which exports keep. */
export const EDITOR_STYLES = `
.editor { display: flex; flex-direction: column; gap: 4px; height: 100%; font-size: 13px; line-height: 16px; }
.head { display: flex; align-items: center; justify-content: space-between; gap: 4px; min-height: 24px; white-space: nowrap; }
.head select { width: auto; min-width: 0; min-height: 24px; padding: 0 2px; font-size: 12px; }
.head b { font-weight: 600; }
.open { position: relative; color: var(--accent-text); text-decoration: underline; }
.open input { position: absolute; inset: -6px 0; width: 100%; opacity: 0; cursor: pointer; }
.open:has(:focus-visible), .rows:focus-within { outline: 2px solid var(--accent); }
.rows:focus-within { outline-offset: -2px; }
.rows { display: grid; grid-template-columns: auto minmax(0, 1fr); flex: 1; min-height: 0; overflow: auto;
  border: 1px solid var(--rule); border-radius: 6px; background: var(--paper); line-height: ${EDITOR.row}px; }
.numbers { min-width: 26px; margin: 0; padding: 0 5px; background: var(--wash); color: var(--muted); font: inherit; font-size: 11px; text-align: right; }
.rows textarea { min-height: 100%; padding: 0 7px; border: 0; border-radius: 0; outline: 0; tab-size: 8;
  background: linear-gradient(transparent ${EDITOR.row - 1}px, var(--faint) 0) 0 0 / 100% ${EDITOR.row}px local; }
.offers { display: flex; flex-wrap: wrap; align-items: center; justify-content: space-between; font-size: 12px; }
.offers button { min-height: 24px; padding: 0; border: 0; background: none; color: var(--accent-text); text-decoration: underline; cursor: pointer; }
.note { flex: none; height: 32px; margin-top: auto; overflow: auto; font-size: 12px; overflow-wrap: anywhere; }
.note:has(.error) { height: auto; min-height: 32px; max-height: 42%; }
.note .error { margin: 0; }
@media (pointer: coarse) { .rows textarea { font-size: 16px; } }
@container (width >= ${NARROW_BELOW}px) {
  .panel { position: absolute; z-index: 1; width: ${EDITOR.width}px; margin: 0; }
  .panel:has(+ [hidden]) { position: relative; }
  .editor:has(.rows:not([hidden])) { background: var(--paper); }
  @media print { .panel { display: none; } }
}`;

export function factsAsText(facts: NamedFacts): string {
  return listFacts(facts)
    .map(({ words }) => words.join(", "))
    .join("\n");
}

/** The first facts as plain labels, for exports and for readers without scripts. */
export function factList(facts: NamedFacts): SVGTemplateResult {
  const all = listFacts(facts);
  const room = Math.floor(EDITOR.height / EDITOR.row) - 2;
  const y = (row: number): number => 10 + (row + 1) * EDITOR.row;
  const lines = all.slice(0, room).map(({ words }, row) =>
    label(0, y(row), words.map((word) => fitted(word, EDITOR.width / 3 - 6)).join(", "), {
      size: 12,
    }),
  );
  const more = `and ${whole(all.length - room)} more`;
  return svg`${lines}${all.length > room ? label(0, y(room), more, { size: 12, fill: colour.muted }) : nothing}`;
}
