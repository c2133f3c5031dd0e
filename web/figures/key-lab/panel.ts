import type { StoreName } from "#generated/bindings.ts";
import { html, nothing, type TemplateResult } from "lit-html";
import { NOT_SEARCH } from "../../engine/keys/notes.ts";
import { BYTES_OR_BITS } from "../../formats/bits.ts";
import { product, sliceAxes } from "../../formats/tensor.ts";
import { shorten } from "../../formats/wording.ts";
import type { PanelContext } from "../../kit/figure/figure.ts";
import { errorMessage } from "../../kit/figure/messages.ts";
import { aboutQueries, attachment } from "./attachments.ts";
import { bitsChooser, labelsChooser, selection, type Change } from "./choosers.ts";
import { intake } from "./intake.ts";
import { pairsList } from "./lists.ts";
import { confusedList } from "./search/confused.ts";
import { questionNotes } from "./search/questions.ts";
import { slicesTable } from "./slices.ts";
import type { Study } from "./study.ts";
import { PREVIEW_STYLES, tablePreview } from "./table-preview.ts";
import { glimpseOf, type Upload } from "./upload.ts";
import { SHOWS, type Choices } from "./view.ts";
import { sourceName, warningsOf, whatWasRead, withoutFlags } from "./wording.ts";

type Context = PanelContext<
  { stores: readonly StoreName[]; keys: "sample" | "search" | "yours"; show: Choices["show"] },
  Study,
  Upload
>;

function previewOf(upload: Upload, change: Change): unknown {
  const { preview } = glimpseOf(upload);
  return preview ? tablePreview(preview, upload, change) : nothing;
}

/** A refused file may yet be read with other columns, another tensor or slice, or transposed. */
function secondTry(upload: Upload, { offerInput, input, error = "" }: Context): unknown {
  const { listing, preview } = glimpseOf(upload);
  const several = listing.length > 1 || listing.some((tensor) => product(sliceAxes(tensor)) > 1);
  const chosen = upload.transpose ?? upload.columns;
  const asksBits = error.includes(BYTES_OR_BITS);
  const doubtful =
    asksBits ||
    upload.packedBits !== undefined ||
    several ||
    preview ||
    chosen ||
    /transpos|--columns/i.test(error);
  // Where the keys are those on show, it is the queries that were refused.
  const ofKeys = doubtful && upload.file !== input?.file;
  if (!ofKeys && !upload.queries) return nothing;
  const change: Change = (changes) => offerInput({ ...upload, ...changes });
  return html`<div class="second" role="group" aria-label="Try the refused file another way">
    <div class="row">
      ${ofKeys ? [bitsChooser(upload, change, asksBits), selection(upload, change)] : nothing}
      ${aboutQueries(upload, change)}
    </div>
    ${ofKeys ? previewOf(upload, change) : nothing}
  </div>`;
}

function choices(upload: Upload, context: Context): TemplateResult {
  const { data, computing, cancel, offerInput } = context;
  const change: Change = (changes) => offerInput({ ...upload, ...changes });
  const finished = data?.upload === upload && data.finished;
  // Under an error about another file, these would seem to be that file's.
  const owner = context.error !== undefined && context.offered?.file !== upload.file;
  return html`<div class="row">
      ${owner ? html`<span>${shorten(upload.file.name, 24)}:</span>` : nothing}
      ${selection(upload, change, data?.upload === upload ? data.reading.slice : undefined)}
      ${bitsChooser(upload, change)} ${labelsChooser(upload, change)}
      ${attachment(upload, change, "labels")} ${attachment(upload, change, "queries")}
      ${aboutQueries(upload, change)}
      <button
        type="button"
        class="action"
        ?hidden=${finished && !computing}
        @click=${computing ? cancel : (): void => change({})}
      >
        ${computing ? "Stop" : "Measure again"}
      </button>
    </div>
    ${previewOf(upload, change)}`;
}

function notes(study: Study | undefined): TemplateResult {
  // The first of a report's notes may be its warning.
  const own = study?.report.notes.slice(study.report.dominant ? 1 : 0) ?? [];
  const all = study && [
    study.upload.about,
    ...study.reading.notes,
    ...questionNotes(study.upload),
    ...own,
  ];
  return html`<div class="notes" role="group" aria-label="What was read">
    ${study && warningsOf(study).map((warning) => html`<p class="warning"><b>Warning.</b> ${warning}</p>`)}
    <p>${study ? whatWasRead(study) : nothing}</p>
    <p class="muted">${all?.join(" ")}</p>
  </div>`;
}

/** The last file's result stays on the chart meanwhile, so this names both. */
function arriving(upload: Upload, shown: Study | undefined): TemplateResult {
  const { read } = glimpseOf(upload);
  const share =
    read < 1 ? html`<span aria-hidden="true"> ${Math.floor(100 * read)}%</span>` : nothing;
  return html`<div class="notes" role="status">
    <p>${read < 1 ? "Reading" : "Measuring"} ${shorten(upload.file.name, 60)}…${share}</p>
    ${shown && html`<p class="muted">The charts still show ${sourceName(shown)}.</p>`}
  </div>`;
}

/** With queries there are more drawings, and each has its list. */
function details({ data, values, set }: Context): unknown {
  const found = data?.report.retrieval;
  if (!found)
    return html`<p class="muted">${NOT_SEARCH}</p>
      ${pairsList(data)}`;
  const searching = values.show !== "stores";
  const pill = ({ value, label }: (typeof SHOWS)[number]): TemplateResult =>
    html`<button
      type="button"
      class="pill"
      aria-pressed=${value === values.show}
      @click=${(): void => set({ show: value })}
    >
      ${label}
    </button>`;
  return html`<div class="row ${searching ? "searching" : ""}" role="group" aria-label="Show">
      ${SHOWS.map(pill)}
    </div>
    ${searching ? confusedList(found.confused) : pairsList(data)}`;
}

export function panel(context: Context): TemplateResult {
  const { data, values, offered, error, offerInput } = context;
  const own = values.keys === "yours" ? context.input : undefined;
  const other = offered?.file !== own?.file || offered?.queries !== own?.queries;
  const refused = error !== undefined && other ? offered : undefined;
  const chosen = error === undefined ? (offered ?? own) : own;
  const next = error === undefined && offered?.file !== data?.upload.file ? offered : undefined;
  const slices =
    own && !own.queries && data?.upload.file === own.file && data.upload.tensor === own.tensor
      ? slicesTable(data, values.stores, ({ tensor, slice }) =>
          offerInput({ ...own, member: tensor, slice: [...slice] }),
        )
      : nothing;
  return html`${intake(context)} ${errorMessage(withoutFlags(error))}
  ${refused ? secondTry(refused, context) : nothing} ${chosen ? choices(chosen, context) : nothing}
  ${next ? arriving(next, data) : [notes(data), slices]} ${details(context)}`;
}

export const STYLES = `
  & .panel { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; }
  & .error { margin: 0; }
  @media print { & .intake { display: none; } }
  & .second { display: grid; grid-template-columns: minmax(0, 1fr); gap: 8px; margin-top: -8px; padding: 8px 0 0 10px; border-left: 3px solid var(--target); }
  & progress { inset: -4px 0 auto; height: 3px; }
  & .row { display: flex; flex-wrap: wrap; align-items: center; gap: 6px 8px; }
  & .intake { padding: 10px 12px; border: 1px dashed var(--rule); border-radius: 8px; }
  & .chooser { position: relative; }
  & .chooser input { position: absolute; inset: 0; width: 100%; opacity: 0; cursor: pointer; font-size: 0; }
  & .chooser:has(:focus-visible) { outline: 2px solid var(--accent); outline-offset: 2px; }
  & .intake .chooser { border-color: var(--accent); }
  & .paste { display: grid; gap: 8px; justify-items: start; margin-top: 10px; }
  & .notes { min-height: 44px; overflow-wrap: anywhere; }
  & .warning { margin-bottom: 6px; padding-left: 10px; border-left: 3px solid var(--target); }
  & select { max-width: 100%; }
  & .slices { height: 220px; overflow: auto; border-block: 1px solid var(--faint); }
  & table { width: 100%; border-collapse: collapse; font: inherit; color: inherit; }
  & :is(th, td) { padding: 2px 6px; text-align: right; white-space: nowrap; font-weight: 400; }
  & th:first-child { text-align: left; }
  & thead th { position: sticky; top: 0; background: var(--paper); font-weight: 600; }
  & .slices .unmeasured { padding-block: 6px; text-align: left; }
  & .slices th.unmeasured { padding-left: 17px; }
  & .full summary { width: fit-content; padding-block: 3px; cursor: pointer; }
  & .full ol { max-height: 260px; margin: 4px 0 0; padding: 4px 0 4px 3.2em; overflow: auto; overflow-wrap: anywhere; border-block: 1px solid var(--faint); }
  & .full li { margin: 0; padding-block: 3px; }
  & .full b { font-weight: 600; color: var(--key); }
  &:has(.searching) .pills[aria-label="Chart"] { display: none; }
  ${PREVIEW_STYLES}
  @container (width < 680px) { & .notes { min-height: 104px; } }
`;
