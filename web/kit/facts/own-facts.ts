/** The reader's own table of facts: how it is read, replaced and kept in the browser. */
import { FACT_LIMITS } from "#generated/catalogue.ts";
import { layoutOf, parseFacts, readFactText } from "../../formats/facts/read-facts.ts";
import type { OwnInput } from "../figure/figure.ts";
import { shorten } from "../text/format.ts";
import type { FactsInput, Triple } from "./facts.ts";
import { reasonOf } from "../text/words.ts";

const MOST_EARLIER_TABLES = 8;

/** The reader's text is kept whatever is wrong with it. */
export function readTable(text: string, earlier: string[]): FactsInput {
  const layout = layoutOf(text);
  try {
    const { facts, notes } = parseFacts(text, FACT_LIMITS);
    const triples = facts.map((fact): Triple => [fact.subject, fact.predicate, fact.object]);
    return { text, layout, triples, notes, earlier };
  } catch (error) {
    return { text, layout, problem: reasonOf(error), notes: [], earlier };
  }
}

/** A new table, from which the reader can go back to the current one. */
export function replaceTable(text: string, current: FactsInput | undefined): FactsInput {
  const before = current ? [current.text, ...current.earlier] : [];
  const earlier = [...new Set(before)].filter((table) => table !== text && table.trim() !== "");
  return readTable(text, earlier.slice(0, MOST_EARLIER_TABLES));
}

async function open(files: File[], current: FactsInput | undefined): Promise<FactsInput> {
  const [file] = files;
  if (files.length > 1) throw new Error(`Give one table of facts, not ${files.length} files.`);
  try {
    const table = replaceTable(await readFactText(file), current);
    if (table.problem !== undefined) throw new Error(table.problem);
    return { ...table, file: file.name };
  } catch (cause) {
    throw new Error(`${shorten(file.name, 40)} was not opened. ${reasonOf(cause)}`, { cause });
  }
}

export const OWN_FACTS: OwnInput<FactsInput> = {
  noun: "facts",
  param: "facts",
  open,
  // Version 1 is a JSON list of texts: the table, then the earlier ones.
  kept: {
    key: "matrix-memory:facts:1",
    write: ({ text, earlier }) => JSON.stringify([text, ...earlier]),
    read(saved) {
      const tables: unknown = JSON.parse(saved);
      if (!Array.isArray(tables) || !tables.every((table) => typeof table === "string"))
        throw new Error("The saved facts are damaged.");
      const [text = "", ...earlier] = tables;
      return readTable(text, earlier);
    },
  },
};
