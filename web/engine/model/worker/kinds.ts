/**
 * The kinds of tokenizer that a test holds to Hugging Face's own. The rest are refused, since the
 * JavaScript library would silently give other tokens for many of them.
 */
import { LONE_BYTE } from "./spelling.ts";

/** One step of a stage, such as a normalizer, with its settings. */
export interface Step {
  type: string;
  pattern?: { String?: string; Regex?: string };
  behavior?: string;
  content?: string;
  special_tokens?: Record<string, { ids: number[] }>;
  [setting: string]: unknown;
}

export interface TokenizerJson {
  added_tokens?: { id: number; content: string }[];
  normalizer?: Step | null;
  pre_tokenizer?: Step | null;
  model?: Partial<Step> & {
    vocab?: Record<string, number> | [string, number][];
    merges?: (string | string[])[];
    unk_token?: string | null;
  };
  post_processor?: Step | null;
  decoder?: Step | null;
}

export type Stage = keyof TokenizerJson;
type Values = (string | number | boolean | RegExp)[];

export const CONTRACTIONS = "(?i:'s|'t|'re|'ve|'m|'ll|'d)";

/** The syntax that means the same in both libraries' regular expressions. */
const SYNTAX = [
  CONTRACTIONS.replace(/[(?|)]/g, "\\$&"),
  /\\[dnrsS\W]|\\p\{[A-Z][a-z]?\}/.source,
  /\(\?[:!]/.source,
  /(?:[?*+]|\{\d+(?:,\d*)?\})(?![?*+{])/.source,
  /\+\$|\[\^|\[(?!:)|[^\\([?*+{&^$]/.source,
];
const PLAIN = new RegExp(`^(?:${SYNTAX.join("|")})+$`);
const TEXT = /./s;
const LETTER = /^.$/s;
/** JavaScript reads "$" in a replacement as an instruction. */
const REPLACEMENT = /^[^$]+$/;
const EITHER = [false, true];

const BYTE_LEVEL = { add_prefix_space: EITHER, use_regex: EITHER };
const METASPACE = {
  replacement: ["▁"],
  prepend_scheme: ["always", "first", "never"],
  split: EITHER,
  add_prefix_space: [true],
};

/** For each stage and type, the values of each setting. A setting that is not here must be off. */
export const ACCEPTED: Record<Stage, Record<string, Record<string, Values>>> = {
  added_tokens: { token: { content: [TEXT], special: EITHER, normalized: EITHER } },
  normalizer: {
    NFC: {},
    NFD: {},
    NFKC: {},
    NFKD: {},
    Lowercase: {},
    Prepend: { prepend: [TEXT] },
    Replace: { String: [TEXT], Regex: [" {2,}"], content: [REPLACEMENT] },
  },
  pre_tokenizer: {
    ByteLevel: BYTE_LEVEL,
    Digits: { individual_digits: EITHER },
    Metaspace: METASPACE,
    Punctuation: { behavior: ["Contiguous"] },
    Split: {
      String: [TEXT],
      Regex: [PLAIN],
      behavior: ["Isolated", "Removed", "MergedWithNext", "MergedWithPrevious"],
      invert: EITHER,
    },
    Whitespace: {},
    WhitespaceSplit: {},
  },
  model: {
    BPE: { unk_token: [TEXT], fuse_unk: EITHER, byte_fallback: EITHER, ignore_merges: EITHER },
    Unigram: { unk_id: [/^\d+$/] },
    WordLevel: { unk_token: [TEXT] },
  },
  post_processor: { ByteLevel: BYTE_LEVEL, TemplateProcessing: {} },
  decoder: {
    ByteFallback: {},
    ByteLevel: BYTE_LEVEL,
    Fuse: {},
    Metaspace: METASPACE,
    Replace: { String: [TEXT], content: [REPLACEMENT] },
    Strip: { content: [LETTER], start: [1] },
  },
};

/** These hold a step's data, or change neither ids nor text. */
const UNCHECKED = "type id vocab merges single pair special_tokens trim_offsets str_rep".split(" ");

function flatten(step?: Step | null): Step[] {
  if (step?.type !== "Sequence") return step ? [step] : [];
  const steps = step.normalizers ?? step.pretokenizers ?? step.processors ?? step.decoders;
  return (steps as Step[]).flatMap(flatten);
}

export function stepsOf(json: TokenizerJson, stage: Stage): Step[] {
  const { added_tokens: added = [], model } = json;
  if (stage === "added_tokens") return added.map((token) => ({ ...token, type: "token" }));
  if (stage !== "model") return flatten(json[stage]);
  // Old files, such as GPT-2's, do not name the model's type.
  const unnamed = model?.merges ? "BPE" : Array.isArray(model?.vocab) ? "Unigram" : "of no type";
  return model ? [{ ...model, type: model.type ?? unnamed }] : [];
}

export function settingsOf({ pattern, ...rest }: Step): [string, unknown][] {
  const settings = Object.entries<unknown>({ ...rest, ...pattern });
  return settings.filter(([name, value]) => value !== null && !UNCHECKED.includes(name));
}

export const fits = (value: unknown, allowed: Values[number]): boolean =>
  allowed instanceof RegExp ? allowed.test(String(value)) : allowed === value;

function refuse(what: string): never {
  throw new Error(`${what} is not supported`);
}

function checkStep(stage: Stage, step: Step): void {
  const name = stage === "added_tokens" ? `added token ${step.content}` : `${stage} ${step.type}`;
  if (!Object.hasOwn(ACCEPTED[stage], step.type)) refuse(name);
  const settings = new Map(Object.entries(ACCEPTED[stage][step.type]));
  for (const [setting, value] of settingsOf(step)) {
    const accepted = settings.get(setting)?.some((allowed) => fits(value, allowed)) ?? !value;
    if (!accepted) refuse(`${name} with ${setting} ${JSON.stringify(value).slice(0, 60)}`);
  }
}

/** Steps that are right alone, and wrong in some company. */
function checkCompany(json: TokenizerJson): void {
  const splitters = stepsOf(json, "pre_tokenizer");
  const normalizes = stepsOf(json, "normalizer").length > 0;
  for (const [i, step] of splitters.entries()) {
    const { type, behavior, invert, pattern } = step;
    const name = `pre_tokenizer ${type}`;
    if (step.prepend_scheme === "first" && (i > 0 || normalizes))
      refuse(`${name} with prepend_scheme "first" after another step`);
    if (behavior?.startsWith("Merged") && (invert || pattern?.Regex))
      refuse(`${name} with behavior "${behavior}" and ${invert ? "invert" : "a Regex"}`);
    if (type === "Punctuation" && !behavior) refuse(`${name} without a behavior`);
  }
  const decoders = stepsOf(json, "decoder");
  const spellsBytes = (steps: Step[]): boolean => steps.some(({ type }) => type === "ByteLevel");
  if (spellsBytes(decoders) && decoders.length > 1) refuse("decoder ByteLevel with other decoders");
  if (spellsBytes(decoders) && !spellsBytes(splitters))
    refuse("decoder ByteLevel without pre_tokenizer ByteLevel");
}

/** Where a file gives a token two ids, the two libraries believe different ones. */
function checkIds(json: TokenizerJson): void {
  const { added_tokens: added = [], model: { vocab = {} } = {} } = json;
  const own = (token: string): number | undefined => {
    if (!Array.isArray(vocab)) return Object.hasOwn(vocab, token) ? vocab[token] : undefined;
    const id = vocab.findLastIndex(([each]) => each === token);
    return id < 0 ? undefined : id;
  };
  let next = Object.keys(vocab).length;
  for (const { id, content } of added)
    if (id !== (own(content) ?? next++)) refuse(`added token ${content} with id ${id} out of turn`);
  for (const { special_tokens: special } of stepsOf(json, "post_processor"))
    for (const [token, { ids }] of Object.entries(special ?? {}))
      if (ids.join() !== String(added.find(({ content }) => content === token)?.id ?? own(token)))
        refuse(`post_processor TemplateProcessing with ids [${ids.join()}] for ${token}`);
}

/** Hugging Face replaces unknown characters before merging, and the library after. */
function checkUnknown({ model = {} }: TokenizerJson): void {
  const { vocab = {}, merges = [], unk_token: unknown, byte_fallback: fallback } = model;
  const bytes = fallback ? Object.keys(vocab).filter((token) => LONE_BYTE.test(token)).length : 0;
  if (bytes === 256) return;
  if (bytes > 0) refuse(`model BPE with byte_fallback for only ${bytes} bytes`);
  if (
    unknown &&
    merges.some((pair) => (Array.isArray(pair) ? pair : pair.split(" ")).includes(unknown))
  )
    refuse(`model BPE with a merge of its unk_token ${unknown}`);
}

/** Throws an error that names the first step or setting that is not accepted. */
export function checkKind(json: TokenizerJson): void {
  for (const stage of Object.keys(ACCEPTED) as Stage[])
    for (const step of stepsOf(json, stage)) checkStep(stage, step);
  checkCompany(json);
  checkIds(json);
  checkUnknown(json);
}
