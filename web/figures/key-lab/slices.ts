import { html, nothing, type TemplateResult } from "lit-html";
import type { SliceSummary } from "../../engine/keys/report-table.ts";
import { MOST_MATRICES } from "../../formats/limits.ts";
import { shorten } from "../../formats/wording.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import { tally, whole } from "../../kit/text/format.ts";
import { MOST_SLICES } from "./reading.ts";
import type { Study } from "./study.ts";
import { capacityText, effectiveDimText } from "./wording.ts";

/** Each slice's capacities, one a row, under those of random keys. */
export function slicesTable(
  { reading, report, slices }: Study,
  stores: readonly string[],
  choose: (summary: SliceSummary) => void,
): TemplateResult | typeof nothing {
  const { sliceCount } = reading;
  if (sliceCount === 1) return nothing;
  if (sliceCount > MOST_SLICES) {
    return html`<p>
      ${whole(sliceCount)} slices are too many to list here. Choose one above.
      <code>matrix-memory analyze</code> lists up to ${whole(MOST_MATRICES)}.
    </p>`;
  }
  const chosen = (all: SliceSummary["stores"]): SliceSummary["stores"] =>
    all.filter(({ store }) => stores.includes(store));
  const noun = reading.tensorCount === sliceCount ? "Tensor" : "Slice";
  const nameOf = ({ tensor, slice }: Pick<SliceSummary, "tensor" | "slice">): string =>
    [reading.tensorCount > 1 && shorten(tensor, 80), slice.join()].filter(Boolean).join(" ");
  const row = (summary: SliceSummary): TemplateResult => {
    const { count, effectiveDim, empty, skipped } = summary;
    if (empty ?? skipped) {
      return html`<tr class="muted">
        <th scope="row" class="unmeasured">${nameOf(summary)}</th>
        <td class="unmeasured" colspan=${stores.length + 1}>
          ${skipped ?? "Empty: too few keys to measure."}
        </td>
      </tr>`;
    }
    return html`<tr>
      <th scope="row">
        <button
          type="button"
          class="pill"
          aria-label="${noun} ${nameOf(summary)}"
          aria-pressed=${summary.tensor === reading.tensor && summary.slice.join() === reading.slice.join()}
          @click=${(): void => choose(summary)}
        >
          ${nameOf(summary)}
        </button>
      </th>
      <td>${effectiveDimText(effectiveDim)}</td>
      ${chosen(summary.stores).map((one) => html`<td>${capacityText(one, count)}</td>`)}
    </tr>`;
  };
  // Tensors may differ in dim, and each dim has its own random keys.
  const byDim = new Map(
    [report, ...slices].filter(({ dim }) => dim > 0).map(({ dim, stores: all }) => [dim, all]),
  );
  const random = ([dim, all]: [number, SliceSummary["stores"]]): TemplateResult =>
    html`<tr class="muted">
      <th scope="row">Random</th>
      <td>${whole(dim)}</td>
      ${chosen(all).map(({ randomCapacity }) => html`<td>${randomCapacity === null ? "" : tally(randomCapacity)}</td>`)}
    </tr>`;
  const measured = slices.length < sliceCount ? `${whole(slices.length)} of ` : "";
  return html`<p>
      Capacities of ${measured}${whole(sliceCount)} ${noun.toLowerCase()}s, each measured alone.
      Choose one to chart it.
    </p>
    <div class="slices" role="region" aria-label="Slices" tabindex="0">
      <table>
        <thead>
          <tr>
            <th scope="col">${noun}</th>
            <th scope="col">Effective dim</th>
            ${chosen(report.stores).map(({ store }) => html`<th scope="col">${storeLabel(store)}</th>`)}
          </tr>
        </thead>
        <tbody>
          ${[...byDim].map(random)} ${slices.map(row)}
        </tbody>
      </table>
    </div>`;
}
