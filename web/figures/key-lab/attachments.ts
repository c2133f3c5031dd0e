/** The files that go with a file of keys. */
import { html, nothing, type TemplateResult } from "lit-html";
import { field, type Change } from "./choosers.ts";
import { fileButton } from "./intake.ts";
import { questionsIn } from "./roles.ts";
import type { Upload } from "./upload.ts";

type Role = "labels" | "queries" | "answers" | "queryLabels";

/** What goes when each is removed. */
const DEPENDENTS: Partial<Record<Role, (keyof Upload)[]>> = {
  labels: ["labelsColumn"],
  queries: ["answers", "queryLabels", "queryColumns"],
};

export function attachment(
  upload: Upload,
  change: Change,
  role: Role,
  noun: string = role,
): TemplateResult {
  const several = role === "queries";
  if (!upload[role]) {
    const take = (files: FileList): void =>
      change(several ? questionsIn([...files]) : { [role]: files[0] });
    return fileButton(`Add ${noun}`, take, several);
  }
  const remove = (): void =>
    change(
      Object.fromEntries([role, ...(DEPENDENTS[role] ?? [])].map((name) => [name, undefined])),
    );
  return html`<button type="button" class="action" @click=${remove}>Remove ${noun}</button>`;
}

export function aboutQueries(upload: Upload, change: Change): unknown {
  if (!upload.queries) return nothing;
  const columns = (text: string): void => change({ queryColumns: text || undefined });
  return [
    attachment(upload, change, "answers"),
    attachment(upload, change, "queryLabels", "query labels"),
    field("Query columns", { value: upload.queryColumns, hint: "auto" }, columns),
  ];
}
