import type { Database } from "#generated/bindings.ts";
import { NO_OBJECT } from "#generated/catalogue.ts";
import type { Engine } from "../../engine/runtime/engine.ts";
import type { FactLayout } from "../../formats/facts/layout.ts";
import type { Source } from "../figure/figure.ts";
import { choice, type Param } from "../figure/params.ts";
import countries from "./countries.json" with { type: "json" };

export type Triple = readonly [subject: string, predicate: string, object: string];

/** A database, with the words that its numbers stand for. */
export interface NamedFacts {
  database: Database;
  subjects: string[];
  predicates: string[];
  objects: string[];
}

/** What the reader wrote in the table, shared by every figure on the channel. */
export interface FactsInput {
  text: string;
  layout: FactLayout;
  /** The name of the file that it came from, until it is edited. */
  file?: string | undefined;
  /** The facts that the text states. Absent if there is a `problem`. */
  triples?: Triple[];
  problem?: string;
  notes: string[];
  /** The tables that a file or a copied example has replaced, latest first. */
  earlier: string[];
}

export type FactSource = "animals" | "countries" | "random" | "yours";

export function factSource(initial: FactSource): Param<FactSource> {
  return choice({
    label: "Facts",
    about: "The database; yours is what the reader wrote in mm-fact-tensor",
    initial,
    options: [
      { value: "animals", label: "Animals" },
      { value: "countries", label: "Countries" },
      { value: "random", label: "Random" },
      { value: "yours", label: "Yours" },
    ],
  });
}

const ANIMALS = [
  ["owl", "barn", "wood"],
  ["bat", "barn", "barn"],
  ["mouse", "barn", "barn"],
  ["fox", "wood", "wood"],
].flatMap(([animal, bed, larder]) => [
  [animal, "sleeps in", bed],
  [animal, "feeds in", larder],
]);

export function numberFacts(triples: readonly (readonly string[])[]): NamedFacts {
  const distinct = (rows: typeof triples, place: number): string[] => [
    ...new Set(rows.map((row) => row[place])),
  ];
  const subjects = distinct(triples, 0);
  const predicates = distinct(triples, 1);
  // A predicate's objects sit together, which makes its slice easier to read.
  const grouped = predicates.flatMap((name) => triples.filter((row) => row[1] === name));
  const objects = distinct(grouped, 2);
  const answers = new Int32Array(subjects.length * predicates.length).fill(NO_OBJECT);
  for (const [subject, predicate, object] of triples) {
    const pair = subjects.indexOf(subject) * predicates.length + predicates.indexOf(predicate);
    answers[pair] = objects.indexOf(object);
  }
  const database = {
    subjects: subjects.length,
    predicates: predicates.length,
    objects: objects.length,
    answers,
  };
  return { database, subjects, predicates, objects };
}

export interface LoadedFacts extends NamedFacts {
  /** Where they really come from, which is the animals if the reader has none. */
  source: FactSource;
  file?: string | undefined;
}

export function fileOf({ file }: LoadedFacts): Source | undefined {
  return file === undefined ? undefined : ["Facts", file];
}

/** The facts of a source. Until the reader writes some, theirs are the animals. */
export async function loadFacts(
  engine: Engine,
  source: FactSource,
  seed: number,
  input?: FactsInput,
): Promise<LoadedFacts> {
  if (source === "yours" && input) {
    if (!input.triples) throw new Error(input.problem);
    return { ...numberFacts(input.triples), source, file: input.file };
  }
  if (source === "countries") return { ...numberFacts(countries), source };
  if (source !== "random") return { ...numberFacts(ANIMALS), source: "animals" };
  const database = await engine.call("randomDatabase", { seed });
  const names = (letter: string, length: number): string[] =>
    Array.from({ length }, (_, i) => `${letter}${i + 1}`);
  return {
    source,
    database,
    subjects: names("S", database.subjects),
    predicates: names("P", database.predicates),
    objects: names("O", database.objects),
  };
}

export interface FactEntry {
  /** Its place in `Database.answers`. */
  pair: number;
  subject: number;
  predicate: number;
  object: number;
  words: Triple;
}

export function listFacts({ database, subjects, predicates, objects }: NamedFacts): FactEntry[] {
  return [...database.answers].flatMap((object, pair) => {
    if (object === NO_OBJECT) return [];
    const subject = Math.floor(pair / database.predicates);
    const predicate = pair % database.predicates;
    const words = [subjects[subject], predicates[predicate], objects[object]] as const;
    return [{ pair, subject, predicate, object, words }];
  });
}
