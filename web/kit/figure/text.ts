/** A parameter that is the reader's own words. It brings its control, so only its figures load that. */
import { html, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { shorten } from "../text/format.ts";
import type { Field, Param, ParamOptions } from "./params.ts";

/** Under a picture. Tables and links hold the whole text. */
const MOST_QUOTED = 240;

/** Markup has one kind of line break, and no way to write a null or half of a surrogate pair. */
function writable(text: string): string {
  return text.replace(/\r\n?/g, "\n").replace(/[\0\p{Cs}]/gu, "\uFFFD");
}

/** The last text typed, before it was made writable. */
let typed = "";

/** Writing a field's value moves its caret and ends a composition, so what was typed stays as it is. */
function fieldValue(text: string): unknown {
  return live(writable(typed) === text ? typed : text);
}

function quoted(text: string): string {
  const shown = shorten(text, MOST_QUOTED)
    .replaceAll("\n", "↵")
    .replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, " ")
    // SVG would fold a run of spaces into one.
    .replace(/(?<= ) /g, "\u00a0");
  return `“${shown}”`;
}

interface TextOptions extends ParamOptions<string> {
  /** Among the controls, in place of above the drawing. */
  place?: "main" | "folded";
  /** Shows the label above the field, as a figure with several fields must. Enter then adds no line. */
  labelled?: boolean;
  /** Shown while the field is empty. */
  hint?: string;
  /** Lines in view. Longer text scrolls, so that typing never moves the drawing. */
  rows?: number;
}

/** Text that a figure's panel sets. */
export function panelText(options: ParamOptions<string>): Param<string> {
  return {
    ...text({ ...options, place: "main" }),
    place: "none",
    control: { kind: "text", show: quoted },
  };
}

/** Any text, spaces and line breaks included, in a field above the drawing. */
export function text(options: TextOptions): Param<string> {
  const { label, hint = label, rows = 1, labelled = false, place = "none" } = options;
  const keepToOneLine = (event: KeyboardEvent): void => {
    if (labelled && event.key === "Enter" && !event.isComposing) event.preventDefault();
  };
  // A prerendered field has no value, so its placeholder shows the text.
  // Spelling checks, suggestions and translation may send what is typed to a server.
  const area = ({ name, value, disabled, set }: Field): TemplateResult =>
    html`<textarea
      name=${name}
      rows=${rows}
      aria-label=${label}
      placeholder=${value.slice(0, 500) || hint}
      spellcheck="false"
      writingsuggestions="false"
      translate="no"
      autocomplete="off"
      autocorrect="off"
      autocapitalize="off"
      ?disabled=${disabled}
      .value=${fieldValue(value)}
      @keydown=${keepToOneLine}
      @input=${({ target }: Event): void => set((typed = (target as HTMLTextAreaElement).value))}
    ></textarea>`;
  const field = (given: Field): TemplateResult =>
    labelled
      ? html`<label class="labelled ${given.disabled ? "off" : ""}"
          ><span>${label}</span>${area(given)}</label
        >`
      : area(given);
  return {
    ...options,
    place,
    control: { kind: "text", field, show: quoted },
    accepts: "any text",
    parse: (asked) => ({ value: writable(asked), exact: true }),
    format: String,
  };
}
