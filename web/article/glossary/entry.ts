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
