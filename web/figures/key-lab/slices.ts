import { html, nothing } from "lit-html";
import type { TemplateResult } from "lit-html";
import { storeLabel } from "../../kit/stores/params.ts";
import { tally, whole } from "../../kit/text/format.ts";
import { MOST_SLICES, type SliceSummary, type Study } from "./study.ts";
import { capacityText, effectiveDimText } from "./wording.ts";

/** Each slice's capacities, one a row, under those of random keys. */
export function slicesTable(
  { reading, report, slices }: Study,
  stores: readonly string[],
  choose: (slice: number[]) => void,
): TemplateResult | typeof nothing {
  const { sliceCount } = reading;
  if (sliceCount === 1) return nothing;
  if (sliceCount > MOST_SLICES) {
    return html`<p>
      ${whole(sliceCount)} slices are too many to list here. Choose one above, or list them all with
      <code>matrix-memory analyze</code>.
    </p>`;
  }
  const chosen = (all: SliceSummary["stores"]): SliceSummary["stores"] =>
    all.filter(({ store }) => stores.includes(store));
  const row = ({ slice, count, effectiveDim, stores: all }: SliceSummary): TemplateResult =>
    html`<tr>
      <th scope="row">
        <button
          type="button"
          class="pill"
          aria-label="Slice ${slice.join()}"
          aria-pressed=${slice.join() === reading.slice.join()}
          @click=${(): void => choose(slice)}
        >
          ${slice.join()}
        </button>
      </th>
      <td>${effectiveDimText(effectiveDim)}</td>
      ${chosen(all).map((one) => html`<td>${capacityText(one, count)}</td>`)}
    </tr>`;
  const measured = slices.length < sliceCount ? `${whole(slices.length)} of ` : "";
  return html`<p>
      Capacities of ${measured}${whole(sliceCount)} slices, each measured alone. Choose one to chart
      it.
    </p>
    <div class="slices" role="region" aria-label="Slices" tabindex="0">
      <table>
        <thead>
          <tr>
            <th scope="col">Slice</th>
            <th scope="col">Effective dim</th>
            ${chosen(report.stores).map(({ store }) => html`<th scope="col">${storeLabel(store)}</th>`)}
          </tr>
        </thead>
        <tbody>
          <tr class="muted">
            <th scope="row">Random</th>
            <td>${whole(report.dim)}</td>
            ${chosen(report.stores).map(({ randomCapacity }) => html`<td>${randomCapacity === null ? "" : tally(randomCapacity)}</td>`)}
          </tr>
          ${slices.map(row)}
        </tbody>
      </table>
    </div>`;
}
