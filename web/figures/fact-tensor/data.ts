import type { ArgmaxCircle, RankBounds, Term } from "#generated/bindings.ts";
import type { LoadedFacts } from "../../kit/facts/facts.ts";

export interface FactTensor {
  facts: LoadedFacts;
  /** The facts as the table shows them. */
  text: string;
  bounds: RankBounds;
  terms: Term[];
  circle: ArgmaxCircle;
}

/** The setting counts from 1, and may outlast a larger table. */
export function chosenTerm({ terms }: FactTensor, term: number): number {
  return term > terms.length ? 0 : term - 1;
}

/** For each pair, the last term that touches it: the one that gives its answer. */
export function termOfEachPair({ facts: { database }, terms }: FactTensor): Int32Array {
  const owners = new Int32Array(database.answers.length).fill(-1);
  terms.forEach(({ subjects, predicates }, index) => {
    for (const subject of subjects) {
      for (const predicate of predicates) owners[subject * database.predicates + predicate] = index;
    }
  });
  return owners;
}

/** An exact decomposition is itself an upper bound. */
export function rankInWords({ bounds, terms }: FactTensor): string {
  return terms.length === bounds.lower
    ? `exactly ${bounds.lower}`
    : `from ${bounds.lower} to ${terms.length}`;
}
