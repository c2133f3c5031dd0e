/** Text to tokens and back. */
import { Tokenizer } from "@huggingface/tokenizers";
import { bytesOf } from "./spelling.ts";
import { withExactSplitting, type TokenizerJson } from "./splitting.ts";
import type { Token } from "../facts.ts";

export class Vocabulary {
  readonly #tokenizer: Tokenizer;
  /** Some decoders drop the space that starts a text, so tokens are decoded after these. */
  readonly #lead: number[];
  readonly #leadLength: number;

  /** `bytes` holds tokenizer.json. */
  constructor(bytes: Uint8Array) {
    const json = JSON.parse(new TextDecoder().decode(bytes)) as TokenizerJson;
    this.#tokenizer = new Tokenizer(withExactSplitting(json), {
      clean_up_tokenization_spaces: false,
    });
    this.#lead = this.#known(this.#tokenizer.encode("a", { add_special_tokens: false }).ids);
    this.#leadLength = this.#decode(this.#lead).length;
  }

  /** With the start token, if the model has one. */
  encode(text: string): number[] {
    return this.#known(this.#tokenizer.encode(text).ids);
  }

  /** The tokens of a text that goes on from another. */
  following(text: string): number[] {
    const encode = (text: string): number[] =>
      this.#known(this.#tokenizer.encode(text, { add_special_tokens: false }).ids);
    const ids = encode(`a${text}`);
    return this.#lead.every((id, i) => id === ids[i]) ? ids.slice(this.#lead.length) : encode(text);
  }

  /** The text that these tokens add to what comes before them. */
  text(ids: Iterable<number>): string {
    // A model may have more rows than its tokenizer has tokens.
    const known = [...ids].filter((id) => this.#tokenizer.id_to_token(id) !== undefined);
    return this.#decode([...this.#lead, ...known]).slice(this.#leadLength);
  }

  token(id: number): Token {
    const text = this.text([id]);
    if (!text.includes("\uFFFD")) return { id, text };
    return { id, text, bytes: bytesOf(this.#tokenizer.id_to_token(id) ?? "") };
  }

  #decode(ids: number[]): string {
    return ids.length > 0 ? this.#tokenizer.decode(ids) : "";
  }

  /** As in Hugging Face's own tokenizer, a character that has no token is dropped. */
  #known(ids: (number | undefined)[]): number[] {
    return ids.filter((id) => id !== undefined);
  }
}
