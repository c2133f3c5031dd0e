/** The drawing cuts labels short and shows a few. These lists hold them all, in full. */
import { html, type TemplateResult } from "lit-html";
import { fullName } from "../../formats/load-keys.ts";
import { decimal } from "../../kit/text/format.ts";
import type { Study } from "./study.ts";

export function fullList(title: string, items: TemplateResult[]): TemplateResult {
  return html`<details class="full">
    <summary>${title} in full</summary>
    <ol tabindex="0" aria-label=${title}>
      ${items.map((item) => html`<li>${item}</li>`)}
    </ol>
  </details>`;
}

export function pairsList(study: Study | undefined): TemplateResult {
  const name = (row: number): string =>
    fullName(study?.reading.labels?.[row], `key ${study?.reading.origins[row]}`);
  const items = study?.report.closestPairs.map(
    ({ first, second, similarity }) =>
      html`<b>${name(first)}</b> <span class="muted">and</span> <b>${name(second)}</b>
        <span class="muted">(${decimal(similarity, 4)})</span>`,
  );
  return fullList("Closest pairs", items ?? []);
}
