/** Text to tokens and back. */
import { Tokenizer } from "@huggingface/tokenizers";

export interface Token {
  /** Its number in the model's vocabulary. */
  id: number;
  /** With any space before it. Part of a character shows as U+FFFD. */
  text: string;
}

export class Vocabulary {
  readonly #tokenizer: Tokenizer;
  /** Some decoders drop the space that starts a text, so tokens are decoded after these. */
  readonly #lead: number[];
  readonly #leadLength: number;

  /** `bytes` holds tokenizer.json. */
  constructor(bytes: Uint8Array) {
    try {
      const json = JSON.parse(new TextDecoder().decode(bytes)) as object;
      this.#tokenizer = new Tokenizer(json, { clean_up_tokenization_spaces: false });
      this.#lead = this.#known(this.#tokenizer.encode("a", { add_special_tokens: false }).ids);
      this.#leadLength = this.#decode(this.#lead).length;
    } catch (cause) {
      const reason = cause instanceof Error ? cause.message : String(cause);
      throw new RangeError(`tokenizer.json cannot be used: ${reason}`, { cause });
    }
  }

  /** With the start token, if the model has one. */
  encode(text: string): number[] {
    return this.#known(this.#tokenizer.encode(text).ids);
  }

  /** The text that these tokens add to what comes before them. */
  text(ids: readonly number[]): string {
    // A model may have more rows than its tokenizer has tokens.
    const known = ids.filter((id) => this.#tokenizer.id_to_token(id) !== undefined);
    return this.#decode([...this.#lead, ...known]).slice(this.#leadLength);
  }

  token(id: number): Token {
    return { id, text: this.text([id]) };
  }

  #decode(ids: number[]): string {
    return ids.length > 0 ? this.#tokenizer.decode(ids) : "";
  }

  /** Hugging Face's own tokenizer also drops a byte that has no token. */
  #known(ids: (number | undefined)[]): number[] {
    return ids.filter((id) => id !== undefined);
  }
}
