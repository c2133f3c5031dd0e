/** The article's terms and symbols. */

/** A term or a symbol, which the text explains once and the page then recalls wherever it is used. */
export interface Entry {
  /** Heads the definition. This and `means` are HTML. */
  name: string;
  means: string;
  /** Finds a term in the text. Its first use in bold explains it. */
  words?: RegExp;
  /** A symbol's letters, with those of its subscript, as "dv". Its first use in bold explains it. */
  symbol?: string;
  /** The one page on which the words have this sense. */
  page?: string;
}

export function term(name: string, means: string, words = new RegExp(`${name}s?`)): Entry {
  return { name, means, words };
}

/** Takes "d" or "d_v". */
export function symbol(written: string, means: string): Entry {
  const [letter, below] = written.split("_") as [string, string?];
  const name = `<i>${letter}</i>${below ? `<sub>${below}</sub>` : ""}`;
  return { name, means, symbol: letter + (below ?? "") };
}

/** In the order in which the article explains them. */
export const TERMS: readonly Entry[] = [
  term("key", "The vector that a memory is found by.", /(?<!arrow )keys?/),
  term("value", "The vector that a memory holds, and that a store should return."),
  term("memory", "One key with its value.", /memor(?:y|ies)/),
  term(
    "store",
    "A way of keeping many memories.",
    /(?<!to |we |Let us )stores?(?! about| more| only| them| a\b)/,
  ),
  term("query", "The vector that a store is asked with.", /quer(?:y|ies)/),
  term(
    "outer product",
    "The table of each number of a value times each number of its key. The simplest store adds these up.",
    /outer[- ]products?/,
  ),
  term("weight", "How much of one value goes into a store’s answer.", /(?<!fast )weights?/),
  term("signal", "The part of an answer that comes from the memory asked for."),
  term("leak", "The part of an answer that comes from one of the other memories."),
  term("target", "The memory that a query asks for."),
  term("interference", "All the leaks in an answer, taken together."),
  term("ratio", "The size of the interference divided by that of the signal."),
  term("capacity", "The number of memories at which the ratio reaches 1.", /capacit(?:y|ies)/),
  term(
    "dual vector",
    "What a value is filed under in place of its key, so that the other keys read as little of it as they can.",
    /dual(?: vector)?s?/,
  ),
  term(
    "least squares",
    "The matrix whose answers lie closest to the values, by the sum of their squared distances.",
    /least[- ]squares/,
  ),
  term(
    "similarity",
    "The dot product of two vectors of length 1, which is the cosine of their angle.",
    /similarit(?:y|ies)/,
  ),
  term("gate", "The function that turns each key’s similarity to the query into a weight."),
  term("ReLU", "The gate that turns negative numbers into zero. ReLU² then squares the rest."),
  term("MLP", "A multilayer perceptron: a matrix, a gate on each result, and a second matrix."),
  term(
    "unit",
    "One row of an MLP’s first matrix, with its gate and its column of the second: a key and a value.",
    /(?:hidden )?units?(?! (?:length|vector|key|circle|sphere|query))/,
  ),
  term("SwiGLU", "A gate that many language models use. It acts much like a square."),
  term("sharpness", "What similarities are multiplied by before the softmax’s exponential."),
  term("softmax", "The gate that takes exponentials, and divides them by their sum."),
  term("token", "A word or a piece of one: what a language model reads and writes at each step."),
  term("attention", "A softmax store whose memories are the tokens so far."),
  term("context", "The text that a model can see at one time."),
  term("head", "One attention store. A layer runs several side by side."),
  term("linear attention", "Attention without the softmax, which is the outer-product store."),
  term("Gram matrix", "The table of the dot product of every key with every other."),
  term(
    "rank",
    "The fewest outer products that add up to a matrix or a tensor.",
    /ranks?(?! lowest)/,
  ),
  term("prompt", "The text that a model is given to continue."),
  {
    ...term("stream", "A token’s vector, to which each layer adds what its stores return."),
    page: "model",
  },
  {
    ...term(
      "lens",
      "Scoring a stream before the top, to see what the model would say if it stopped there.",
      /lens/,
    ),
    page: "model",
  },
  term("parameter", "One of the numbers that training sets."),
  term("subject", "What a fact is about, such as Kenya."),
  term(
    "activation",
    "What a unit’s gate gives: the weight of its value.",
    /activations?(?! function)/,
  ),
  term(
    "gradient descent",
    "Improving numbers by moving them all a little, again and again, in the direction that helps most.",
  ),
  term(
    "effective dimension",
    "How many dimensions random keys would need to overlap as much as these do.",
  ),
  term("skew", "How strongly keys favour some directions over others."),
  term(
    "pseudoinverse",
    "Undoes a matrix in the directions where that is possible, and gives zero in the rest.",
  ),
  term(
    "whitening",
    "A change of coordinates that spreads the keys equally in every direction.",
    /whiten(?:ing|ed|s)?/,
  ),
  term("read error", "The mean squared distance between what comes back and what was stored."),
  term("loss", "The number that training tries to lower.", /(?<!no )loss/),
  term(
    "rule of thumb",
    "A capacity worked out as if similarities were Gaussian.",
    /rules? of thumb/,
  ),
  term("vocabulary", "The list of words from which an answer is picked."),
  term("accuracy", "The share of reads that pick the right word."),
  term("recurrent layer", "One that reads a token at a time, and keeps a state of fixed size."),
  term("decay", "Shrinking the whole matrix a little before each write."),
  term("delta rule", "Reading a key first, and writing only what its answer lacks."),
  term("write strength", "The share of what is lacking that the delta rule writes."),
  term("ridge", "A small penalty on the size of a matrix, which keeps its duals short."),
  term("superposition", "Each fact is spread over many units, and each unit serves many facts."),
  term("predicate", "What a fact says about its subject, such as “sleeps in”."),
  term("tensor", "A table with more than two axes."),
  term("embedding", "The vector that stands for a token or a text."),
  term("logit", "The score that a model gives to one possible answer."),
  term("argmax", "Picking whichever answer has the highest score."),
  term("energy", "The mean square of the keys’ coordinates along one direction."),
  term("centring", "Subtracting the mean of the keys from each of them.", /centr(?:ed|ing)/),
];

/** Only letters that mean one thing throughout. */
export const SYMBOLS: readonly Entry[] = [
  symbol("k", "A key: the vector that a memory is found by."),
  symbol("v", "A value: the vector that a memory holds."),
  symbol("q", "A query: the vector that a store is asked with."),
  symbol("W", "A matrix that holds memories. Multiplying a query by it reads them."),
  symbol("θ", "The angle between two keys."),
  symbol("d", "The number of dimensions of a key."),
  symbol("M", "The number of memories in a store."),
  symbol("w", "A weight: how much of one value goes into a read."),
  symbol("R", "The ratio of interference to signal. A store is full when it reaches 1."),
  symbol("k\u0303", "A dual vector: what a value is filed under in place of its key."),
  symbol("s", "The similarity of a key to the query, from −1 to 1."),
  symbol("g", "The gate, which turns a similarity into a weight."),
  symbol("β", "The sharpness: what similarities are multiplied by inside the softmax."),
  symbol("d_v", "The number of dimensions of a value."),
  symbol("K", "The matrix whose rows are the keys."),
  symbol("ρ", "The similarity of a query to the key that it seeks."),
  symbol("α", "The skew: how strongly keys favour their first coordinates."),
  symbol("μ", "The share of each value that all the values have in common."),
  symbol("η", "The learning rate: the size of a step of gradient descent."),
  symbol("M_0", "The reference length, at which a rule leaves the sharpness as it is."),
  symbol("γ", "The decay: what the matrix is multiplied by before each write."),
  symbol("H", "The number of units in an MLP."),
  symbol("d_model", "The number of dimensions of a token’s embedding."),
  symbol("d_qk", "The number of dimensions of a head’s queries and keys."),
  symbol("d_vo", "The number of dimensions of a head’s values."),
  symbol("τ", "The threshold: the probability at which a fact counts as recalled."),
];

export const GLOSSARY: readonly Entry[] = [...TERMS, ...SYMBOLS];
