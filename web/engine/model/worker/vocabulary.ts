/** Text to tokens and back. */
import type { Tokenizer } from "@huggingface/tokenizers";
import type { TokenizerJson } from "./kinds.ts";
import { bytesOf } from "./spelling.ts";
import { exactTokenizer } from "./splitting.ts";
import type { Token } from "../facts.ts";

export class Vocabulary {
  readonly #tokenizer: Tokenizer;
  /** Some decoders drop the space that starts a text, so tokens are decoded after these. */
  readonly #lead: number[];
  readonly #leadLength: number;

  /** `bytes` holds tokenizer.json. Throws if its kind is not accepted. */
  constructor(bytes: Uint8Array) {
    const json = JSON.parse(new TextDecoder().decode(bytes)) as TokenizerJson;
    this.#tokenizer = exactTokenizer(json);
    this.#lead = this.#bare("a");
    this.#leadLength = this.#decode(this.#lead).length;
  }

  /** With the start token, if the model has one. */
  encode(text: string): number[] {
    return this.#known(this.#tokenizer.encode(text).ids);
  }

  /** The tokens of a text that goes on from another. */
  following(text: string): number[] {
    // Some tokenizers put a space before a text, so it goes behind a lead that stays apart.
    for (const before of ["a", "0", "\uE000"]) {
      const lead = this.#bare(before);
      if (lead.at(-1) === this.#tokenizer.model?.unk_token_id) continue;
      const ids = this.#bare(before + text);
      if (lead.every((id, i) => id === ids[i])) return ids.slice(lead.length);
    }
    return this.#bare(text);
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

  #bare(text: string): number[] {
    return this.#known(this.#tokenizer.encode(text, { add_special_tokens: false }).ids);
  }

  #decode(ids: number[]): string {
    return ids.length > 0 ? this.#tokenizer.decode(ids) : "";
  }

  /** As in Hugging Face's own tokenizer, a character that has no token is dropped. */
  #known(ids: (number | null | undefined)[]): number[] {
    return ids.filter((id) => typeof id === "number");
  }
}
