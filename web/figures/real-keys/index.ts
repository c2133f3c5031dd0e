import { defineFigure } from "../../kit/figure/figure.ts";
import { choice, count } from "../../kit/figure/params.ts";
import { show } from "../../kit/figure/host-params.ts";
import { capacityInWords, TREATMENTS } from "../../kit/report/capacities.ts";
import { store, storeLabel } from "../../kit/stores/params.ts";
import { roughly, whole } from "../../kit/text/format.ts";
import { headsTable } from "./table.ts";
import { BARE_STYLES, BARE_WORDS, bareView, HEIGHT, view, WIDE_MAP_BOTTOM } from "./view.ts";
import { openHead } from "./open-head.ts";
import { HEADS_A_LAYER, LAYERS } from "./stored.ts";
import { habitInWords, positionInWords, sourceInWords } from "./words.ts";

const MAP =
  "Each square is one of GPT-2’s 144 heads, coloured by how many of its keys a store could keep apart.";
const STORED = "Heads with a dot are measured live; the other numbers are stored.";

export default defineFigure({
  name: "real-keys",
  title: "The keys of GPT-2’s attention heads",
  caption: `${MAP} Choose one to open it. ${STORED}`,
  wordsFor: ({ show }) =>
    show === "one"
      ? { caption: `${MAP} Choose one, and a chart of its keys. ${STORED}` }
      : undefined,
  params: {
    chart: choice({
      label: "Chart",
      about: "Which chart a narrow figure shows; a wide one shows them all",
      initial: "capacity",
      drawOnly: true,
      options: [
        { value: "capacity", label: "Capacity" },
        { value: "similarity", label: "Similarity" },
        { value: "spectrum", label: "Spectrum" },
        { value: "pairs", label: "Pairs" },
      ],
    }),
    store: { ...store("softmax"), drawOnly: true },
    treatment: choice({
      label: "Keys",
      about: "The keys as they are, less their mean, or centred and then whitened",
      initial: "centred",
      drawOnly: true,
      options: TREATMENTS,
    }),
    layer: count({
      label: "Layer",
      min: 0,
      max: LAYERS - 1,
      initial: 4,
      place: "folded",
      drawn: true,
    }),
    head: count({
      label: "Head",
      min: 0,
      max: HEADS_A_LAYER - 1,
      initial: 11,
      place: "folded",
      drawn: true,
    }),
    show: show({ about: "one draws only the chosen chart, at any width", parts: ["one"] }),
  },
  compute: (engine, { layer, head }, { progress }) => openHead(engine, layer, head, progress),
  height: HEIGHT,
  heightFor: ({ show }) => (show === "all" ? HEIGHT : { ...HEIGHT, wide: WIDE_MAP_BOTTOM }),
  view: (open, values, frame) => (open ? view(open, values, frame) : bareView(frame)),
  styles: `${BARE_STYLES} @container (width >= 680px) { &[data-show="all"] .pills[aria-label="Chart"] { display: none; } }`,
  describe(open, { store, treatment }) {
    if (!open) return BARE_WORDS;
    const { head, capacities } = open;
    const { count, stores } = capacities[treatment];
    const found = stores.find((report) => report.store === store);
    const holds = found
      ? ` ${storeLabel(store)} holds ${capacityInWords(found, count)}, against ${roughly(found.randomCapacity ?? 0)} for random keys.`
      : "";
    return (
      `A map of GPT-2’s 144 heads. Layer ${head.layer}, head ${head.head} is open (${sourceInWords(open)}), ` +
      `with ${whole(count)} ${treatment} keys.${holds} ${habitInWords(head)} ${positionInWords(head)}`
    );
  },
  table: headsTable,
  // Without its data, the figure has only one map.
  used: (open) => (open ? {} : { store: "softmax" as const, treatment: "centred" as const }),
  idle: (open, { show }, narrow) => ({
    chart: !open || (show === "all" && !narrow),
    layer: !open,
    head: !open,
  }),
  result(open, { treatment }) {
    if (!open) return { source: "stored", stores: [], spectrum: [], closestPairs: [] };
    const { source, head, capacities, details } = open;
    return {
      source,
      effectiveDim: (details ?? head)[treatment].effectiveDim,
      stores: capacities[treatment].stores.map(({ store, ratio, capacity, extrapolated }) => ({
        store,
        ratio,
        capacity,
        extrapolated,
      })),
      spectrum: Array.from(details?.[treatment].spectrum ?? []),
      closestPairs: details?.[treatment].closestPairs ?? [],
    };
  },
  fields: {
    source: "“live” if the open head was measured in this browser, otherwise “stored”",
    effectiveDim: "The effective dimension of the open head’s keys, under the chosen treatment",
    stores: "Their { store, ratio, capacity, extrapolated } for each store",
    spectrum: "The share of their energy in each direction, strongest first",
    closestPairs: "Their ten closest pairs, as { first, second, similarity, share }",
  },
});
