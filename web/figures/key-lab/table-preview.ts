/** A table's first rows, under a choice of the part that each column plays. */
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { ColumnGroup, Preview, Role } from "../../formats/table/preview.ts";
import { shorten } from "../../formats/wording.ts";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { whole } from "../../kit/text/format.ts";
import type { Upload } from "./upload.ts";

const MOST_GROUPS = 60;
const ROLES: [Role, string][] = [
  ["key", "Key"],
  ["labels", "Labels"],
  ["out", "Left out"],
];

/** By place, since names may be missing or repeated. */
const spelled = ({ places }: ColumnGroup): string => `@${[...new Set(places)].join("-")}`;

/** The choices that give `group` a new role. */
function withRole({ groups }: Preview, group: ColumnGroup, role: Role): Partial<Upload> {
  const others = (wanted: Role): ColumnGroup[] =>
    groups.filter((one) => one !== group && one.role === wanted);
  const kept = others("key");
  // Two embeddings are alternatives, whereas a single column is one more coordinate.
  const replaces = group.width > 1 && [group, ...kept].some(({ kind }) => kind === "list");
  const key =
    role === "key"
      ? [...(replaces ? [] : kept), group]
      : kept.length > 0
        ? kept
        : others("unclear");
  const label = role === "labels" ? group : others("labels").at(0);
  return {
    ...(key.length > 0 && { columns: key.map(spelled).join() }),
    labelColumn: label ? spelled(label) : false,
  };
}

export function tablePreview(
  preview: Preview,
  upload: Upload,
  change: (choices: Partial<Upload>) => void,
): TemplateResult {
  const groups = preview.groups.slice(0, MOST_GROUPS);
  const keys = preview.groups.filter(({ role }) => role === "key");
  const allowed = (group: ColumnGroup, role: Role): boolean => {
    if (role === "key") return group.kind === "number" || group.kind === "list";
    const isLast = keys.length === 1 && keys[0] === group;
    return !isLast && (role === "out" || (group.width === 1 && !upload.labels));
  };
  const heading = (group: ColumnGroup): TemplateResult => {
    const role = group.role === "labels" && upload.labels ? "out" : group.role;
    const choose = ({ target }: Event): void =>
      change(withRole(preview, group, (target as HTMLSelectElement).value as Role));
    return html`<th scope="col" class=${role}>
      <select aria-label="Role of ${shorten(group.title, 60)}" @change=${choose}>
        <option disabled hidden .selected=${live(role === "unclear")}>Choose</option>
        ${ROLES.map(([value, text]) => html`<option value=${value} ?disabled=${!allowed(group, value)} .selected=${live(value === role)}>${text}</option>`)}
      </select>
      <div>
        ${shorten(group.title, 32)}${group.width > 1 ? html`<span class="muted"> · ${whole(group.width)} numbers</span>` : nothing}
      </div>
    </th>`;
  };
  const rows = Math.max(...groups.map(({ cells }) => cells.length));
  const row = (_: unknown, at: number): TemplateResult =>
    html`<tr>
      ${groups.map(({ role, cells }) => html`<td class=${role}>${shorten(cells[at] ?? "", 32)}</td>`)}
    </tr>`;
  return html`<div class="preview" role="region" aria-label="The table’s first rows" tabindex="0">
    <table>
      <thead>
        <tr>
          ${groups.map(heading)}
        </tr>
      </thead>
      <tbody>
        ${Array.from({ length: rows }, row)}
      </tbody>
    </table>
  </div>`;
}

export const PREVIEW_STYLES = `
  & .preview { overflow-x: auto; font-size: 12px; }
  & .preview table { width: auto; }
  & .preview :is(th, td) { padding: 1px 10px; text-align: left; font-variant-numeric: tabular-nums; }
  & .preview th { position: static; padding-block: 6px 2px; border-bottom: 1px solid var(--faint); }
  & .preview th .muted { font-weight: 400; }
  & .preview select { margin-bottom: 3px; font-weight: 400; }
  & .preview td.out { color: var(--muted); }
  @container (width < ${NARROW_BELOW}px) { & .preview td { max-width: 110px; overflow: hidden; text-overflow: ellipsis; } }
  & .preview .key { background: color-mix(in srgb, var(--accent) 9%, var(--paper)); }
  & .preview .unclear { background: color-mix(in srgb, var(--target) 12%, var(--paper)); }
`;
