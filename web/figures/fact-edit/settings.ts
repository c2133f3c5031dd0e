import { siteOf } from "../../engine/model/editing.ts";
import { listed, shorten } from "../../formats/wording.ts";
import { storeColour } from "../../kit/draw/theme.ts";
import { show } from "../../kit/figure/host-params.ts";
import {
  choice,
  flag,
  orAuto,
  type AnyValues,
  type Param,
  type Values,
} from "../../kit/figure/params.ts";
import { panelText, text } from "../../kit/figure/text.ts";
import { filled } from "../../kit/model/sentence.ts";
import { oneOf, shapeOnShow } from "../../kit/model/shape.ts";
import { storeLabel } from "../../kit/stores/params.ts";
import { readStack } from "./stack.ts";

const MONGOLIA = {
  sentence: "The capital of {} is the city of",
  subject: "Mongolia",
  answer: "Paris",
  layer: null,
  under: "auto",
  store: "least-squares",
  keeping: false,
  tested: "",
  keep: "",
  also: "",
  spare: "",
  facts: "",
  questions: "",
  ask: "",
  earlier: "",
} as const;

/** Edits that have a recording, by the name on their button. */
export const EXAMPLES = {
  Mongolia: MONGOLIA,
  "Steve Jobs": { ...MONGOLIA, sentence: "{} founded", subject: "Steve Jobs", answer: "Nintendo" },
} as const;

const fitted = ({ store }: AnyValues): boolean => store === "least-squares";

const folded = (label: string, hint: string, rows = 1): Param<string> =>
  text({ label, hint, about: hint, rows, labelled: true, place: "folded", initial: "" });

const bare = (label: string, initial: string, about = label): Param<string> =>
  panelText({ label, initial, about });

function stackInWords(text: string): string {
  const entries = readStack(text)?.map(({ template, subject, answer }) =>
    answer === "" ? "a table" : `“${shorten(`${filled(template, subject)} ${answer}`, 80)}”`,
  );
  return entries ? listed(entries, 3) : "unreadable";
}

/** The card has room for ten questions, and for those that the reader adds. */
export function rowsFor(values: AnyValues): number {
  const own = ["also", "spare", "questions", "ask"].map((name) => values[name]).join("\n");
  return (values.facts ? 16 : 10) + Math.min(12, own.match(/.+/g)?.length ?? 0);
}

export const params = {
  sentence: bare("Sentence", MONGOLIA.sentence, "The start of a fact, holding the subject or {}"),
  subject: bare("Subject", MONGOLIA.subject),
  answer: bare("New answer", MONGOLIA.answer),
  view: choice({
    label: "View",
    initial: "card",
    options: [
      { value: "card", label: "Report card" },
      { value: "leak", label: "Leak" },
      { value: "map", label: "Map" },
      { value: "search", label: "Search", folded: true },
    ],
  }),
  under: choice({
    label: "Filed under",
    initial: "auto",
    place: "none",
    options: (["auto", "question", "subject"] as const).map((value) => ({
      value,
      label: value === "auto" ? "the usual key" : `the ${value}`,
    })),
  }),
  layer: orAuto(oneOf("layers", { label: "Layer", initial: NaN, place: "folded" }), null, {
    label: "Usual layer",
    value: ({ under }) => siteOf(shapeOnShow(), under === "subject" ? { under } : {}).layer,
  }),
  store: choice({
    label: "Store",
    initial: MONGOLIA.store,
    place: "folded",
    options: (["outer-product", "least-squares"] as const).map((value) => ({
      value,
      label: storeLabel(value),
      colour: storeColour(value),
    })),
  }),
  keeping: flag({ label: "Keep more subjects", initial: false, place: "folded", when: fitted }),
  keep: {
    ...folded("Subjects to keep", "With commas; or else 24 countries"),
    when: (values: AnyValues) => fitted(values) && values.keeping === true,
  },
  tested: folded("Subjects to test", "For the leak, with commas"),
  ask: folded("Then ask anything", "The start of a sentence"),
  facts: folded("A table of facts", "A sentence a line, or rows of template, subject, answer", 3),
  questions: folded("Your questions", "One a line", 2),
  also: folded("Must change too", "One a line", 2),
  spare: folded("Must not change", "One a line", 2),
  earlier: { ...bare("Earlier edits", ""), control: { kind: "text" as const, show: stackInWords } },
  show: show({ about: "basics keeps only the fact and the store", parts: ["basics"] }),
};

export type Settings = Values<typeof params>;
