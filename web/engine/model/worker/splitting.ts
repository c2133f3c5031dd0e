/**
 * Rewrites tokenizer.json's first stage where the JavaScript library would part from Hugging Face's
 * own tokenizer. The library reads a written pattern rightly, so each rule becomes one.
 */
import { BYTE_LETTERS } from "./spelling.ts";

interface Splitter {
  type: string;
  pretokenizers?: Splitter[];
  [setting: string]: unknown;
}

export interface TokenizerJson {
  pre_tokenizer?: Splitter | null;
  model?: { vocab?: object; unk_token?: string | null };
}

/** GPT-2's rule for cutting a text into words. The built-in one takes U+FEFF for a space. */
const WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;

const keeping = (Regex: string): Splitter => ({ type: "Split", pattern: { Regex }, invert: true });

function mend(splitter: Splitter, tokenless: string[]): Splitter[] {
  const { type, pretokenizers } = splitter;
  if (pretokenizers) return pretokenizers.flatMap((each) => mend(each, tokenless));
  // The built-in one knows only 0 to 9, and not "½" or "٣".
  if (type === "Digits") return [keeping(`\\P{N}+|\\p{N}${splitter.individual_digits ? "" : "+"}`)];
  if (type !== "ByteLevel") return [splitter];
  const cutsWords = splitter.use_regex !== false && !splitter.add_prefix_space;
  return [
    ...(cutsWords ? [keeping(WORDS), { ...splitter, use_regex: false }] : [splitter]),
    // A byte without a token goes before its neighbours merge, not after.
    ...tokenless.map((letter) => ({ type: "Replace", pattern: { String: letter }, content: "" })),
  ];
}

export function withExactSplitting(json: TokenizerJson): TokenizerJson {
  const { pre_tokenizer: splitter, model: { vocab = {}, unk_token: unknown } = {} } = json;
  if (!splitter) return json;
  const tokenless = unknown ? [] : BYTE_LETTERS.filter((letter) => !(letter in vocab));
  return { ...json, pre_tokenizer: { type: "Sequence", pretokenizers: mend(splitter, tokenless) } };
}
