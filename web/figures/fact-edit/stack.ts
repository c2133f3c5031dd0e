/**
 * The edits under the latest one, as a link holds them: the format's version, a colon, and a JSON
 * list of `[template, subject, answer, layer, store, keep, under, facts]`. Version 1 lacks the last
 * two. Their vectors are worked out again.
 */
import type { EditSite, EditStore } from "../../engine/model/facts.ts";

export const MOST_EARLIER = 50;

export interface Entry {
  template: string;
  subject: string;
  /** Empty if there is only a table. */
  answer: string;
  layer: number;
  store: EditStore;
  keep: string[];
  under: EditSite;
  /** The text of a table. */
  facts: string;
}

const FIELDS = [
  "template",
  "subject",
  "answer",
  "layer",
  "store",
  "keep",
  "under",
  "facts",
] as const;

function entryOf(list: unknown[]): Entry | undefined {
  const [template, subject, answer, layer, store, keep, under, facts] = list;
  const sound =
    list.length === FIELDS.length &&
    Array.isArray(keep) &&
    [template, subject, answer, facts, ...(keep as unknown[])].every(
      (text) => typeof text === "string",
    ) &&
    Number.isInteger(layer) &&
    (store === "outer-product" || store === "least-squares") &&
    (under === "question" || under === "subject");
  return sound
    ? ({ template, subject, answer, layer, store, keep: keep as unknown, under, facts } as Entry)
    : undefined;
}

/** Undefined if the text is not a list of edits. */
export function readStack(text: string): Entry[] | undefined {
  if (text === "") return [];
  const lacking = { "1:": ["subject", ""], "2:": [] }[text.slice(0, 2)];
  if (!lacking) return undefined;
  try {
    const entries = (JSON.parse(text.slice(2)) as unknown[][]).map((list) =>
      entryOf([...list, ...lacking]),
    );
    const sound = entries.length <= MOST_EARLIER && entries.every((entry) => entry !== undefined);
    return sound ? entries : undefined;
  } catch {
    return undefined;
  }
}

export function writeStack(entries: readonly Entry[]): string {
  const lists = entries.map((entry) => FIELDS.map((field) => entry[field]));
  return lists.length > 0 ? `2:${JSON.stringify(lists)}` : "";
}
