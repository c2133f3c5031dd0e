/** Text to tokens and back. */
import { Tokenizer } from "@huggingface/tokenizers";
import type { Token } from "./token.ts";

/** Byte-level tokenizers spell a visible byte as itself, and the others, in order, from U+0100. */
const HIDDEN_BYTES = Array.from({ length: 256 }, (_, byte) => byte).filter(
  (byte) => byte <= 32 || (byte >= 127 && byte <= 160) || byte === 173,
);

/** Other tokenizers spell a lone byte as <0xE2>. */
function bytesOf(spelling: string): number[] {
  const lone = /^<(0x[\dA-F]{2})>$/.exec(spelling);
  if (lone) return [Number(lone[1])];
  const codes = Array.from(spelling, (character) => character.charCodeAt(0));
  if (codes.some((code) => code >= 256 + HIDDEN_BYTES.length)) {
    return [...new TextEncoder().encode(spelling)];
  }
  return codes.map((code) => (code < 256 ? code : HIDDEN_BYTES[code - 256]));
}

interface Splitter {
  type: string;
  pretokenizers?: Splitter[];
  [setting: string]: unknown;
}

/** GPT-2's rule for cutting a text into words, which every byte-level tokenizer shares. */
const WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

/**
 * The library's built-in splitters take JavaScript's idea of a digit and a space, where Hugging
 * Face's own take Unicode's: they differ on "½" and U+FEFF. It reads a written pattern rightly.
 */
function withUnicodeClasses(splitter: Splitter): Splitter {
  const keeping = (Regex: string): Splitter => ({
    type: "Split",
    pattern: { Regex },
    invert: true,
  });
  const { type, pretokenizers } = splitter;
  if (pretokenizers) return { type, pretokenizers: pretokenizers.map(withUnicodeClasses) };
  if (type === "Digits") return keeping(`\\P{N}+|\\p{N}${splitter.individual_digits ? "" : "+"}`);
  if (type !== "ByteLevel" || splitter.add_prefix_space || splitter.use_regex === false)
    return splitter;
  return { type: "Sequence", pretokenizers: [keeping(WORDS), { ...splitter, use_regex: false }] };
}

export class Vocabulary {
  readonly #tokenizer: Tokenizer;
  /** Some decoders drop the space that starts a text, so tokens are decoded after these. */
  readonly #lead: number[];
  readonly #leadLength: number;

  /** `bytes` holds tokenizer.json. */
  constructor(bytes: Uint8Array) {
    try {
      const json = JSON.parse(new TextDecoder().decode(bytes)) as { pre_tokenizer?: Splitter };
      json.pre_tokenizer &&= withUnicodeClasses(json.pre_tokenizer);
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
    const text = this.text([id]);
    if (!text.includes("\uFFFD")) return { id, text };
    return { id, text, bytes: bytesOf(this.#tokenizer.id_to_token(id) ?? "") };
  }

  #decode(ids: number[]): string {
    return ids.length > 0 ? this.#tokenizer.decode(ids) : "";
  }

  /** Hugging Face's own tokenizer also drops a byte that has no token. */
  #known(ids: (number | undefined)[]): number[] {
    return ids.filter((id) => id !== undefined);
  }
}
