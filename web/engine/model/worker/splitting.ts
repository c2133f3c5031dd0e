/**
 * Mends the JavaScript library where it would part from Hugging Face's own tokenizer. The library
 * reads a written pattern rightly, so most rules become one.
 */
import {
  BPE,
  ByteFallbackDecoder,
  SequenceDecoder,
  Tokenizer,
  Unigram,
} from "@huggingface/tokenizers";
import { checkKind, CONTRACTIONS, stepsOf, type Step, type TokenizerJson } from "./kinds.ts";

/** GPT-2's rule for cutting a text into words. The built-in one takes U+FEFF for a space. */
const WORDS = String.raw`'s|'t|'re|'ve|'m|'ll|'d| ?\p{L}+| ?\p{N}+| ?[^\s\p{L}\p{N}]+|\s+(?!\S)|\s+`;
/** What can be part of a word. The built-in rule knows only ASCII. */
const WORDLY = String.raw`\p{Alphabetic}\p{M}\p{Nd}\p{Pc}\p{Join_Control}`;

const keeping = (Regex: string): Step => ({ type: "Split", pattern: { Regex }, invert: true });
const isolating = (Regex: string): Step => ({ type: "Split", pattern: { Regex }, invert: false });

function mendSplit({ pattern = {}, behavior, invert }: Step): Step {
  // To Hugging Face, the long "ſ" is one more case of "s".
  const Regex =
    pattern.String?.replace(
      /[^\p{L}\p{N}]/gu,
      (sign) => `\\x{${sign.codePointAt(0)?.toString(16)}}`,
    ) ?? String(pattern.Regex).replaceAll(CONTRACTIONS, `(?:'ſ|${CONTRACTIONS})`);
  if (behavior === "MergedWithNext") return isolating(`${Regex}(?:(?!${Regex})[\\s\\S])*`);
  if (behavior === "MergedWithPrevious") return isolating(`[\\s\\S]*?(?:${Regex}|\\z)`);
  if (behavior === "Isolated") return isolating(Regex);
  return { type: "Split", pattern: { Regex }, behavior, invert };
}

function mendSplitter(step: Step): Step[] {
  switch (step.type) {
    case "ByteLevel":
      return [
        ...(step.add_prefix_space ? [{ type: "Metaspace", replacement: " " }] : []),
        ...(step.use_regex === false ? [] : [keeping(WORDS)]),
        { type: "ByteLevel", use_regex: false },
      ];
    case "Digits":
      // The built-in one knows only 0 to 9, and not "½" or "٣".
      return [keeping(`\\P{N}+|\\p{N}${step.individual_digits ? "" : "+"}`)];
    case "Metaspace":
      return [{ ...step, str_rep: null }, ...(step.split === false ? [] : [isolating("▁[^▁]*")])];
    case "Split":
      return [mendSplit(step)];
    case "Whitespace":
      return [keeping(`[${WORDLY}]+|[^${WORDLY}\\s]+`)];
    case "WhitespaceSplit":
      return [keeping("\\S+")];
    default:
      return [step];
  }
}

/** JavaScript lowers a word's last "Σ" to "ς", and Hugging Face does not. */
const mendNormalizer = (step: Step): Step[] =>
  step.type === "Lowercase"
    ? [{ type: "Replace", pattern: { String: "Σ" }, content: "σ" }, step]
    : [step];

function mendJson(json: TokenizerJson): TokenizerJson {
  const normalizers = stepsOf(json, "normalizer").flatMap(mendNormalizer);
  const pretokenizers = stepsOf(json, "pre_tokenizer").flatMap(mendSplitter);
  const decoders = stepsOf(json, "decoder");
  // Only with a normalizer, even an empty one, are normalized added tokens sought after the others.
  // But the library then loses track of which part of a text is first.
  const marksFirst = pretokenizers[0]?.prepend_scheme === "first";
  return {
    ...json,
    normalizer: marksFirst ? null : { type: "Sequence", normalizers },
    pre_tokenizer: { type: "Sequence", pretokenizers },
    model: stepsOf(json, "model")[0],
    decoder: decoders.length > 1 ? { type: "Sequence", decoders } : (decoders[0] ?? null),
  };
}

/** Hugging Face reads a score as its digits over a power of ten, and the rounding settles ties. */
function asRead(score: number): number {
  const [whole, fraction = ""] = String(score).split(".");
  return fraction.includes("e") ? score : Number(whole + fraction) / Number(`1e${fraction.length}`);
}

/** The library compares other sums, and so settles ties between cuts differently. */
function likeliestPieces(model: Unigram, word: string): string[] {
  const letters = [...word];
  const best = [{ score: 0, start: 0 }];
  for (const [start, letter] of letters.entries()) {
    for (const piece of new Set([letter, ...model.trie.common_prefix_search(letters, start)])) {
      const id = model.tokens_to_ids.get(piece);
      const score = best[start].score + (model.scores[id ?? -1] ?? model.unk_score);
      const end = start + [...piece].length;
      if (!best[end] || score > best[end].score) best[end] = { score, start };
    }
  }
  const pieces = [];
  for (let end = letters.length; end > 0; end = best[end].start)
    pieces.push(letters.slice(best[end].start, end).join(""));
  return pieces.reverse();
}

function mendEncoding({ model }: Tokenizer): void {
  if (!model) return;
  // Unknown characters fuse within a word, and not from one word to the next.
  const encode = model._call.bind(model);
  model._call = (words) => words.flatMap((word) => encode([word]));
  if (model instanceof Unigram) {
    model.scores = model.scores.map(asRead);
    model.tokenize = (word) => likeliestPieces(model, word);
  }
  if (!(model instanceof BPE) || model.unk_token) return;
  if (model.byte_fallback && model.tokens_to_ids.has("<0x00>")) return;
  // A character without a token goes before its neighbours merge, not after.
  const merge = model.bpe.bind(model);
  model.bpe = (word) => merge([...word].filter((each) => model.tokens_to_ids.has(each)).join(""));
}

function mendDecoding(tokenizer: Tokenizer): void {
  const { model, normalizer, decoder } = tokenizer;
  // A normalized added token stands for all that it matched, such as the space before it.
  for (const { id, content, normalized } of tokenizer.get_added_tokens_decoder().values())
    if (normalized && normalizer && model) model.vocab[id] = normalizer.normalize(content);
  // ByteFallback would drop a U+FEFF that starts a run of bytes.
  for (const step of decoder instanceof SequenceDecoder ? decoder.decoders : [decoder])
    if (step instanceof ByteFallbackDecoder)
      step.text_decoder = new TextDecoder("utf-8", { ignoreBOM: true });
}

/** Throws if the tokenizer is not of an accepted kind. */
export function exactTokenizer(json: TokenizerJson): Tokenizer {
  checkKind(json);
  // WordLevel takes its unknown token from these options.
  const options = { clean_up_tokenization_spaces: false, unk_token: json.model?.unk_token };
  const tokenizer = new Tokenizer(mendJson(json), options);
  mendEncoding(tokenizer);
  mendDecoding(tokenizer);
  return tokenizer;
}
