import type { Table } from "../../kit/figure/figure.ts";
import { tableOf, type Row } from "../../kit/figure/table.ts";
import { TREATMENTS } from "../../kit/report/capacities.ts";
import { histogramRows, spectrumRows } from "../../kit/report/rows.ts";
import bare from "./bare.json" with { type: "json" };
import { placeOf } from "./head-map.ts";
import type { OpenHead } from "./open-head.ts";
import { storedCapacities } from "./stored.ts";
import type { Chart, Choices } from "./view.ts";
import { tellingPairs, tokenLabel } from "./words.ts";

const COLUMNS = "layer,head,treatment,store,ratio,capacity,extrapolated,random_capacity,source";

function bareRows(): Row[] {
  return bare.capacities.map((capacity, index) => {
    const { layer, head } = placeOf(index);
    const extrapolated = capacity > bare.count;
    return [layer, head, "centred", "softmax", null, capacity, extrapolated, bare.random, "stored"];
  });
}

function storeRows(open: OpenHead): Row[] {
  return open.summary.heads.flatMap((head) =>
    TREATMENTS.flatMap(({ value }) => {
      const isOpen = head === open.head;
      const { stores } = isOpen
        ? open.capacities[value]
        : storedCapacities(open.summary, head[value]);
      return stores.map((found) => [
        head.layer,
        head.head,
        value,
        found.store,
        found.ratio,
        found.capacity,
        found.extrapolated,
        found.randomCapacity,
        isOpen ? open.source : "stored",
      ]);
    }),
  );
}

export function headsTable(
  open: OpenHead | null,
  { store, treatment, chart, show }: Choices,
): Table {
  if (!open) return tableOf(COLUMNS, { store: bareRows(), open_head: [] });
  const { summary, source, capacities } = open;
  const { layer, head, positionShare, habits } = open.head;
  const own = (rows: Row[]): Row[] =>
    rows.map((row) => ({ layer, head, treatment, source, ...row }));
  const detail = open.details?.[treatment];
  const drawn = (name: Chart): boolean => show === "all" || chart === name;
  const pairs = tellingPairs(detail?.closestPairs ?? [], summary.passageTokens).map((pair) => ({
    ...pair,
    firstToken: tokenLabel(open, pair.first),
    secondToken: tokenLabel(open, pair.second),
  }));
  // The map is stored throughout, even where the open head has been measured again.
  const capacityOnMap = open.head[treatment].capacities[summary.stores.indexOf(store)];
  const { count: keys } = capacities[treatment];
  return tableOf(COLUMNS, {
    store: storeRows(open),
    open_head: own([
      { keys, effectiveDim: detail?.effectiveDim, positionShare, attention: habits, capacityOnMap },
    ]),
    histogram: detail && drawn("similarity") && own(histogramRows(detail)),
    spectrum: detail && drawn("spectrum") && own(spectrumRows(detail)),
    pair: drawn("pairs") && own(pairs),
  });
}
