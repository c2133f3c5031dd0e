/** The controls that say which of a file's numbers are the keys. */
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { families } from "../../formats/choose-tensors.ts";
import { isPattern } from "../../formats/pattern.ts";
import { showShape, sliceAxes } from "../../formats/tensor.ts";
import { shorten } from "../../formats/wording.ts";
import { glimpseOf, type Listing, type Upload } from "./upload.ts";

export type Change = (choices: Partial<Upload>) => void;

export function field(
  name: string,
  { value = "", hint = "", size = 6 },
  take: (text: string) => void,
): TemplateResult {
  const change = ({ target }: Event): void => take((target as HTMLInputElement).value.trim());
  return html`<label
    >${name}
    <input
      type="text"
      size=${size}
      spellcheck="false"
      autocapitalize="off"
      placeholder=${hint}
      .value=${value}
      @change=${change}
  /></label>`;
}

function tensorChooser(listing: Listing, { tensor }: Upload, change: Change): unknown {
  if (listing.length < 2) return nothing;
  const patterns = families(listing).filter(([, members]) => members.length > 1);
  const options = [
    ...patterns.map(([name, { length }]) => ({ name, about: `(${length} tensors)` })),
    ...listing.map(({ name, shape, type }) => ({ name, about: `${showShape(shape)} ${type}` })),
  ];
  const choose = (name?: string): void =>
    change({ tensor: name, member: undefined, slice: undefined, columns: undefined });
  const select = ({ target }: Event): void =>
    choose(options[(target as HTMLSelectElement).selectedIndex - 1].name);
  const listed = options.some(({ name }) => name === tensor);
  const pattern = { value: tensor && isPattern(tensor) ? tensor : "", hint: "*.mlp.*", size: 18 };
  return html`<select aria-label="Tensor" @change=${select}>
      <option disabled .selected=${live(!listed)}>Choose a tensor</option>
      ${options.map(({ name, about }) => html`<option .selected=${live(name === tensor)}>${shorten(name, 80)} ${about}</option>`)}
    </select>
    ${field("Pattern", pattern, (text) => text && choose(text))}`;
}

function sliceChooser(
  listing: Listing,
  upload: Upload,
  shown: number[] | undefined,
  change: Change,
): unknown {
  const name = upload.member ?? upload.tensor;
  const tensor = listing.length > 1 ? listing.find((one) => one.name === name) : listing[0];
  const axes = tensor ? sliceAxes(tensor) : [];
  if (axes.every((size) => size === 1)) return nothing;
  const value = (upload.slice ?? shown ?? axes.map(() => 0)).join();
  return field("Slice", { value }, (text) =>
    change({ slice: (text.match(/[^\s,;[\]]+/g) ?? []).map(Number) }),
  );
}

/** `shown` is the slice on the chart, which is not the first if that is empty. */
export function selection(upload: Upload, change: Change, shown?: number[]): TemplateResult {
  const { listing, preview } = glimpseOf(upload);
  const columns = {
    value: preview?.columns ?? upload.columns,
    hint: preview ? "" : "all",
    size: 10,
  };
  const chosen = listing.length === 1 || upload.tensor !== undefined || preview;
  return html`${tensorChooser(listing, upload, change)}
    ${sliceChooser(listing, upload, shown, change)}
    ${chosen ? field("Key columns", columns, (text) => change({ columns: text || undefined })) : nothing}
    <label class="switch">
      <input
        type="checkbox"
        role="switch"
        .checked=${live(upload.transpose ?? false)}
        @change=${(): void => change({ transpose: !upload.transpose })}
      /><span>Transpose</span>
    </label>`;
}

/** It shows only once the question has come up. */
export function bitsChooser({ packedBits }: Upload, change: Change, asked = false): unknown {
  if (packedBits === undefined && !asked) return nothing;
  return [false, true].map(
    (bits) =>
      html`<button
        type="button"
        class="pill"
        aria-pressed=${bits === packedBits}
        @click=${(): void => change({ packedBits: bits })}
      >
        ${bits ? "Packed bits" : "Bytes"}
      </button>`,
  );
}

export function labelsChooser(upload: Upload, change: Change): unknown {
  const { labelColumns } = glimpseOf(upload);
  if (!upload.labels || !labelColumns) return nothing;
  const choose = ({ target }: Event): void =>
    change({ labelsColumn: (target as HTMLSelectElement).selectedIndex });
  const option = (name: string, at: number): TemplateResult =>
    html`<option .selected=${live(at === (upload.labelsColumn ?? 0))}>
      Labels from column ${at + 1}: ${shorten(name, 20)}
    </option>`;
  return html`<select aria-label="Column of the labels" @change=${choose}>
    ${labelColumns.slice(0, 200).map(option)}
  </select>`;
}
