import type { ArgmaxCircle } from "#generated/bindings.ts";
import { listFacts } from "../../kit/facts/facts.ts";
import type { Table } from "../../kit/figure/figure.ts";
import { tableOf, type Row } from "../../kit/figure/table.ts";
import { termOfEachPair, type FactTensor } from "./data.ts";

/** Lists of names are JSON arrays, since a name may hold anything. */
function termRows({ facts, terms }: FactTensor): Row[] {
  const named = (ids: Int32Array, names: string[]): string =>
    JSON.stringify(Array.from(ids, (id) => names[id]));
  return terms.map(({ subjects, predicates, object, insteadOf }, i) => ({
    term: i + 1,
    termSubjects: named(subjects, facts.subjects),
    termPredicates: named(predicates, facts.predicates),
    termObject: facts.objects[object],
    termInsteadOf: facts.objects[insteadOf] ?? null,
  }));
}

function entryRows({ vectors, scores, winners }: ArgmaxCircle): Row[] {
  return Array.from(scores.data, (dotProduct, i) => ({
    row: Math.floor(i / vectors.length) + 1,
    column: (i % vectors.length) + 1,
    dotProduct,
    argmax: winners.data[i],
  }));
}

export function tensorTable(data: FactTensor, { show }: { show: string }): Table {
  const { facts, bounds, circle } = data;
  const [tensor, aside] = [show !== "argmax", show !== "terms"];
  const owners = termOfEachPair(data);
  return tableOf(
    "subject,predicate,object,term",
    {
      fact: tensor && listFacts(facts).map(({ words, pair }) => [...words, owners[pair] + 1]),
      term: tensor && termRows(data),
      vector: aside && circle.vectors.map((vector, i) => ({ row: i + 1, vector })),
      entry: aside && entryRows(circle),
    },
    {
      ...(tensor && { facts: bounds.facts, lowerBound: bounds.lower, upperBound: bounds.upper }),
      ...(aside && { dotProductRank: circle.scoreRank, argmaxRank: circle.winnerRank }),
    },
  );
}
