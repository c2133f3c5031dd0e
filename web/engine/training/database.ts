import type { Engine } from "../runtime/engine.ts";

/** Stands where a pair has no fact, or a term corrects nothing. */
export const NO_OBJECT = -1;

export { FACT_LIMITS } from "#generated/catalogue.ts";

/** Facts by number, with at most one object for each subject and predicate. */
export interface Database {
  subjects: number;
  predicates: number;
  objects: number;
  /** A row of predicates for each subject, holding an object or `NO_OBJECT`. */
  answers: Int32Array;
}

export interface DatabaseRecipe {
  seed: number;
  subjects?: number;
  predicates?: number;
  objects?: number;
  /** Splits the objects among the predicates, instead of sharing them all. */
  ownObjects?: boolean;
}

/** By default, the 320 facts of the reference run. */
export function randomDatabase(engine: Engine, recipe: DatabaseRecipe): Promise<Database> {
  const defaults = { subjects: 80, predicates: 4, objects: 32, ownObjects: false };
  return engine.call("randomDatabase", { ...defaults, ...recipe });
}

/** Bounds on the rank of the database's tensor. */
export interface RankBounds {
  facts: number;
  /** From flattening. */
  lower: number;
  /** From slicing: the smaller of the two sums below. */
  upper: number;
  bySubject: number;
  byPredicate: number;
}

export function rankBounds(engine: Engine, database: Database): Promise<RankBounds> {
  return engine.call("rankBounds", { database });
}

/** (sum of subjects) ⊗ (sum of predicates) ⊗ (object − insteadOf). */
export interface Term {
  subjects: Int32Array;
  predicates: Int32Array;
  object: number;
  insteadOf: number;
}

/** Rules, widest first, and then exceptions. They sum exactly to the tensor. */
export async function decompose(engine: Engine, database: Database): Promise<Term[]> {
  return (await engine.call<{ terms: Term[] }>("decompose", { database })).terms;
}

/** Unit vectors round a circle, their Gram matrix, and its row-wise argmax, all flattened. */
export interface ArgmaxCircle {
  vectors: Float64Array;
  scores: Float64Array;
  winners: Float64Array;
  scoreRank: number;
  winnerRank: number;
}

export function argmaxCircle(engine: Engine, count: number): Promise<ArgmaxCircle> {
  return engine.call("argmaxCircle", { count });
}
