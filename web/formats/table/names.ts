/** What a column's name says about it. */

const oneOf = (words: string): RegExp => new RegExp(`^(${words.replaceAll(" ", "|")})s?$`);

const EMBEDDING = oneOf("emb embed embedding vec vector representation encoding latent hidden");
/** These name an embedding only by themselves: not in "pixel_values" or "key_points". */
const EMBEDDING_ALONE = /(^|\.)(keys?|values)$/i;
const IDENTIFIER = oneOf(
  "id index idx indices row level unnamed label class classes cluster category target split fold " +
    "word token name year timestamp rank",
);
const MEASURE = oneOf("score rating prob probability probabilities confidence similarity count");
/** As single columns these may be features like any other. As lists they are not embeddings. */
const OTHER_LIST = oneOf(
  "mask box boxes bbox offset mapping span position shape size logit logprob",
);

function wordsOf(name: string): string[] {
  const spaced = name.replace(/([a-z])([A-Z])/g, "$1 $2").toLowerCase();
  return spaced.split(/[^\p{L}]+/u).filter(Boolean);
}

const endsIn = (name: string, last: RegExp): boolean => last.test(wordsOf(name).at(-1) ?? "");

/** What pandas, R and their readers call a column that had no name. */
export const isNameless = (name: string): boolean =>
  /^(|unnamed: [\d.]+|\.{3}\d+|level_\d+|__index_level_\d+__)$/i.test(name);

/** An id, a class or a year. */
export const namesIdentifier = (name: string): boolean =>
  isNameless(name) || endsIn(name, IDENTIFIER);

/** A score or a count. */
export const namesMeasure = (name: string): boolean =>
  endsIn(name, MEASURE) || /^(n|num)[_ ]\p{L}/iu.test(name);

/** Anything that is kept beside an embedding. */
export function namesExtra(name: string): boolean {
  const other = endsIn(name, OTHER_LIST) || wordsOf(name).includes("sparse");
  return other || namesIdentifier(name) || namesMeasure(name);
}

export function namesEmbedding(name: string): boolean {
  const says = EMBEDDING_ALONE.test(name) || wordsOf(name).some((word) => EMBEDDING.test(word));
  return says && !namesExtra(name);
}

/** Not merely about an embedding, as "embedding_model" is. */
export const isCalledEmbedding = (name: string): boolean => endsIn(name, EMBEDDING);

/** What like-named columns share: "e#" for e0 and e1. Undefined for a name with no number. */
export function stemOf(name: string): string | undefined {
  return /\d/.test(name) && !isNameless(name) ? name.replace(/\d+(?=\D*$)/, "#") : undefined;
}

/** Names that a program made up for every column, which say nothing of what each holds. */
export const isDefaultStem = (stem: string): boolean => /^(|V|X|_c|col(umn)?_?)#$/.test(stem);
