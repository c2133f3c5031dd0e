/** Edits as the API and the figures hold them, to and from what the engine takes and gives. */
import type * as Core from "#generated/model/bindings.ts";
import type { Applied, Fact, Method, ReviewRow, Written, EditSite } from "./facts.ts";

export interface Recipe extends Method {
  facts: readonly Fact[];
}

export interface Review extends Omit<Core.Review, "rows"> {
  rows: ReviewRow[];
}

function coreFacts(facts: readonly Fact[]): Core.Fact[] {
  return facts.map(({ template, subject, answer, also, row }, i) => {
    const name = row !== undefined || facts.length > 1 ? `row ${row ?? i + 1}` : "";
    return { pattern: template, subject, answer, also, name };
  });
}

/** `edits` are those that the model has already. */
export function editRequest(recipe: Recipe, edits: readonly Applied[]): Core.EditRequest {
  const { facts, layer, under, store, keep, spare } = recipe;
  return {
    facts: coreFacts(facts),
    layer,
    underSubject: under === "subject",
    outerProduct: store === "outer-product",
    keep,
    spare,
    earlier: coreFacts(edits.flatMap(({ facts }) => facts)),
    writes: edits,
  };
}

/** As JSON will give them back, which has no negative zero. */
const plain = (numbers: Float32Array): number[] => Array.from(numbers, (number) => number + 0);

export function writtenOf(edited: Core.Edited, recipe: Recipe, config: Core.ModelConfig): Written {
  const { write, verdicts, fitted, tokens, token } = edited;
  return {
    layer: recipe.layer,
    store: edited.outerProduct ? "outer-product" : "least-squares",
    rank: write.key.length / config.units,
    key: plain(write.key),
    value: plain(write.value),
    facts: recipe.facts.map((fact, i) => ({ ...fact, ...verdicts[i] })),
    spare: recipe.spare,
    fitted,
    search: [...edited.search],
    probability: Math.min(...verdicts.map(({ probability }) => probability)),
    learned: verdicts.every(({ learned }) => learned),
    tokens,
    token,
  };
}

export function reviewRequest(
  edits: readonly Applied[],
  prompts: readonly string[],
): Core.ReviewRequest {
  return {
    facts: coreFacts(edits.flatMap(({ facts }) => facts)),
    writes: edits,
    fitted: edits.flatMap(({ fitted }) => fitted),
    spare: edits.flatMap(({ spare }) => spare),
    prompts,
  };
}

/** Of the way up. In SmolLM2-135M, layer 5 of 30 tells subjects apart best. */
const SUBJECT_DEPTH = 1 / 6;

export interface Depths {
  layers: number;
  /** Where attention hands a fact from its subject to the last token. */
  handover: number;
}

export const depthsOf = ({
  config: { layers },
  handover,
}: {
  config: { layers: number };
  handover: number;
}): Depths => ({ layers, handover });

/** Where a fact is filed, when the caller gives only a layer, only a token, or neither. */
export function siteOf(
  { layers, handover }: Depths,
  given: { layer?: number | undefined; under?: EditSite | undefined },
): { layer: number; under: EditSite } {
  const late = Math.min(layers - 1, handover + 1);
  // A value must be in the subject's stream before it is handed over.
  const early = Math.max(0, Math.min(Math.floor(SUBJECT_DEPTH * layers), handover - 1));
  const { layer = given.under === "subject" ? early : late } = given;
  return { layer, under: given.under ?? (layer < late ? "subject" : "question") };
}
