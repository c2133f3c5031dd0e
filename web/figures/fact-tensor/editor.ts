import { FACT_LIMITS } from "#generated/catalogue.ts";
import { html, nothing, svg } from "lit-html";
import type { SVGTemplateResult, TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { parseFacts, readFactText } from "../../formats/read-facts.ts";
import { label } from "../../kit/draw/marks.ts";
import { colour } from "../../kit/draw/theme.ts";
import { listFacts } from "../../kit/facts/facts.ts";
import type { FactsInput, FactSource, NamedFacts, Triple } from "../../kit/facts/facts.ts";
import type { PanelContext } from "../../kit/figure/figure.ts";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { whole } from "../../kit/text/format.ts";
import { fitted } from "../../kit/text/words.ts";
import type { FactTensor } from "./data.ts";

type Context = PanelContext<{ facts: FactSource }, FactTensor, FactsInput>;

export const EDITOR = { width: 232, height: 316, row: 22 };
/** Beyond this a text is far over the limits, and numbering its rows would only slow typing. */
const MOST_NUMBERED_ROWS = 3 * FACT_LIMITS.facts;
const LIMITS_IN_WORDS = `Up to ${whole(FACT_LIMITS.facts)} facts, ${FACT_LIMITS.subjects} subjects, ${FACT_LIMITS.predicates} predicates and ${FACT_LIMITS.objects} objects.`;

const messageOf = (error: unknown): string =>
  error instanceof Error ? error.message : String(error);

/** The reader's text is kept whatever is wrong with it. */
export function readInput(text: string, fileNotes: string[] = []): FactsInput {
  try {
    const { facts, notes } = parseFacts(text, FACT_LIMITS);
    const triples = facts.map(({ subject, predicate, object }): Triple => [
      subject,
      predicate,
      object,
    ]);
    return { text, triples, notes: [...fileNotes, ...notes] };
  } catch (error) {
    return { text, problem: messageOf(error), notes: fileNotes };
  }
}

function noteFor({ values, input }: Context): string {
  if (values.facts === "countries") return "From countries-list by Annexare Studio, MIT licence.";
  if (values.facts === "yours" && input?.notes.length) return input.notes.join(" ");
  return LIMITS_IN_WORDS;
}

export function editor(context: Context): TemplateResult {
  const { data, values, input } = context;
  const text = values.facts === "yours" && input ? input.text : (data?.text ?? "");
  const send = (next: FactsInput): void => {
    context.setInput(next);
    context.set({ facts: "yours" });
  };
  const open = (file: File | undefined): void => {
    if (!file) return;
    readFactText(file).then(
      (read) => send(readInput(read.text, read.notes)),
      (error: unknown) => send({ text: input?.text ?? text, problem: messageOf(error), notes: [] }),
    );
  };
  const drop = (event: DragEvent): void => {
    if (!event.dataTransfer?.types.includes("Files")) return;
    event.preventDefault();
    if (event.type === "drop") open(event.dataTransfer.files[0]);
  };
  const choose = ({ target }: Event): void => {
    const picker = target as HTMLInputElement;
    open(picker.files?.[0]);
    picker.value = "";
  };
  const rows = Math.min(MOST_NUMBERED_ROWS, text.split("\n").length);
  const numbers = Array.from({ length: rows }, (_, i) => i + 1).join("\n");
  // A prerendered text area has no value, so its placeholder shows the facts.
  const placeholder = text.slice(0, 500) || "Type, paste or drop a CSV";
  return html`<div class="editor" @dragover=${drop} @drop=${drop}>
    <div class="head">
      <b>Subject, predicate, object</b>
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
        @input=${({ target }: Event) => send(readInput((target as HTMLTextAreaElement).value))}
      ></textarea>
    </div>
    <p class="muted note" tabindex="0" role="status">${data ? noteFor(context) : nothing}</p>
  </div>`;
}

/** In the wide layout the editor lies over the drawing's own list, which exports keep. */
export const EDITOR_STYLES = `
.editor { display: flex; flex-direction: column; gap: 4px; height: 100%; font-size: 13px; line-height: 16px; }
.head { display: flex; justify-content: space-between; }
.head b { font-weight: 600; }
.open { position: relative; color: var(--accent); text-decoration: underline; }
.open input { position: absolute; inset: -6px 0; width: 100%; opacity: 0; cursor: pointer; }
.open:has(:focus-visible), .rows:focus-within { outline: 2px solid var(--accent); }
.rows { display: grid; grid-template-columns: auto minmax(0, 1fr); flex: 1; min-height: 0; overflow: auto;
  border: 1px solid var(--rule); border-radius: 6px; background: var(--paper); line-height: ${EDITOR.row}px; }
.numbers { min-width: 26px; margin: 0; padding: 0 5px; background: var(--wash); color: var(--muted); font: inherit; font-size: 11px; text-align: right; }
.rows textarea { min-height: 100%; padding: 0 7px; border: 0; border-radius: 0; outline: 0; tab-size: 8;
  background: linear-gradient(transparent ${EDITOR.row - 1}px, var(--faint) 0) 0 0 / 100% ${EDITOR.row}px local; }
.note { flex: none; height: 32px; margin-top: auto; overflow: auto; font-size: 12px; overflow-wrap: anywhere; }
@media (pointer: coarse) { .rows textarea { font-size: 16px; } }
@container (width >= ${NARROW_BELOW}px) {
  .panel { position: absolute; z-index: 1; width: ${EDITOR.width}px; margin: 0; }
  .panel:has(+ [hidden]) { position: relative; }
  .editor:has(.rows:not([hidden])) { background: var(--paper); }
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
