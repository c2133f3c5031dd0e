import { colour, storeColour } from "../../kit/draw/theme.ts";
import { amount, choice, count, seed, type Values } from "../../kit/figure/params.ts";
import { dim } from "../../kit/stores/params.ts";
import { percent } from "../../kit/text/format.ts";

export const MATRICES = [
  { value: "outer-product", label: "Outer product", colour: storeColour("outer-product") },
  { value: "least-squares", label: "Least squares", colour: storeColour("least-squares") },
  { value: "delta", label: "Delta rule", colour: colour.value },
] as const;

export const params = {
  store: choice({ label: "Matrix", initial: "outer-product", options: MATRICES }),
  vocabulary: count({ label: "Vocabulary V", min: 2, max: 2 ** 16, log: true, initial: 8192 }),
  dim: dim({ label: "Width d", about: "Of keys and values, in the first chart", min: 16 }),
  context: count({
    label: "Your context",
    about: "The number of memories to find a width for",
    min: 16,
    max: 2 ** 20,
    log: true,
    initial: 2 ** 15,
  }),
  target: amount({
    label: "Right enough",
    about: "The share of reads that must be right",
    min: 0.6,
    max: 0.99,
    step: 0.01,
    show: (share) => percent(share),
    initial: 0.9,
    place: "folded",
    drawn: true,
  }),
  strength: amount({
    label: "Write strength η",
    about: "The share of its correction that the delta rule writes",
    min: 0.0001,
    max: 1,
    log: true,
    stops: [0.0001, 0.0003, 0.001, 0.003, 0.01, 0.03, 0.1, 0.2, 0.3, 0.5, 0.7, 1],
    initial: 1,
    place: "folded",
    when: ({ store }) => store === "delta",
  }),
  seed: seed({ place: "folded" }),
};

export type Settings = Values<typeof params>;
