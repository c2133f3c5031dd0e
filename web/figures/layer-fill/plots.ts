/** New facts recalled against the number written, and how each store stands at one size. */
import { nothing, svg, type SVGTemplateResult } from "lit-html";
import type { FillMethodName } from "#generated/model/bindings.ts";
import { xAxis, yAxis, type Box } from "../../kit/draw/axes.ts";
import { label, polyline, segment, trace, type Position } from "../../kit/draw/marks.ts";
import { scaleLinear, scaleLog } from "../../kit/draw/scales.ts";
import { colour, storeColour } from "../../kit/draw/theme.ts";
import type { Frame } from "../../kit/figure/frame.ts";
import { lettered, quotedToken } from "../../kit/model/tokens.ts";
import { percent, significant, whole } from "../../kit/text/format.ts";
import { ending } from "../../kit/text/words.ts";
import { SIZES, type Settings } from "./settings.ts";
import type { Run } from "./run.ts";

/** Each has its own mark, and they differ in size, so that points which coincide all show. */
export const STORES: Record<
  FillMethodName,
  { name: string; brief: string; paint: string; mark: string; solid: boolean }
> = {
  "outer-product": {
    name: "Outer product",
    brief: "Outer product",
    paint: storeColour("outer-product"),
    mark: "m-4.5,-4.5h9v9h-9z",
    solid: false,
  },
  "least-squares": {
    name: "Least squares",
    brief: "Least squares",
    paint: storeColour("least-squares"),
    mark: "m0,-5l5,5l-5,5l-5,-5z",
    solid: true,
  },
  keeping: {
    name: "Least squares, keeping old keys",
    brief: "Keeping old keys",
    paint: colour.ink,
    mark: "m-2.75,0a2.75,2.75 0 1,0 5.5,0a2.75,2.75 0 1,0 -5.5,0",
    solid: true,
  },
};

const SMALL = { size: 12, fill: colour.muted };

function marks(store: FillMethodName, points: readonly Position[]): SVGTemplateResult {
  const { paint, mark, solid } = STORES[store];
  const path = points.map(([x, y]) => `M${x.toFixed(1)},${y.toFixed(1)}${mark}`).join("");
  return svg`<path d=${path} fill=${solid ? paint : "none"} stroke=${solid ? "none" : paint} stroke-width="1.5"></path>`;
}

export function fillPlot(run: Run, facts: number, panel: Box, frame: Frame): SVGTemplateResult {
  const box = {
    left: panel.left + 40,
    right: panel.right - 16,
    top: panel.top + 42,
    bottom: panel.bottom - 42,
  };
  const x = scaleLog([SIZES[0], SIZES[SIZES.length - 1]], [box.left + 8, box.right]);
  const y = scaleLinear([0, 1], [box.bottom - 7, box.top]);
  const lines = (Object.keys(STORES) as FillMethodName[]).map((store) => {
    const own = run.points.filter((point) => point.store === store);
    const points = own.map((point): Position => {
      const { recalled, tested, readError, bitsPerParameter, share } = point;
      const at = { x: x(point.facts), y: y(share.value) };
      const text = `${STORES[store].name}, ${whole(point.facts)} written\n${recalled} of ${tested} recalled. Read error ${significant(readError)}.\n${significant(bitsPerParameter)} bits a parameter`;
      frame.reading({ ...at, text, choose: { facts: point.facts, store } });
      return [at.x, at.y];
    });
    const errors = own.map(
      ({ facts, share }) =>
        `M${x(facts).toFixed(1)},${y(share.low).toFixed(1)}V${y(share.high).toFixed(1)}`,
    );
    return svg`${trace(errors.join(""), { stroke: STORES[store].paint })}${polyline(points, { stroke: STORES[store].paint, width: 1.25, dashed: store === "outer-product" })}${marks(store, points)}`;
  });
  const rule = (
    at: number,
    name: SVGTemplateResult | string,
    anchor: "middle" | "end",
  ): unknown => {
    // Another model's dimensions may lie off the axis, and then get only their names.
    if (at < SIZES[0]) return label(box.left, box.top - 18, name, SMALL);
    if (at > SIZES[SIZES.length - 1])
      return label(box.right, box.top - 18, name, { ...SMALL, anchor: "end" });
    return svg`${segment(x(at), box.top - 10, x(at), box.bottom, { dashed: true })}
      ${label(x(at) + (anchor === "end" ? 14 : 0), box.top - 18, name, { ...SMALL, anchor })}`;
  };
  const dim = run.crowding?.effectiveDim;
  return svg`${label(panel.left, panel.top + 8, "New facts recalled", { bold: true })}
    ${yAxis(box, { scale: y, ticks: [0, 0.5, 1], format: percent })}
    ${xAxis(box, { scale: x, ticks: [16, 64, 256, 1024, 4096], format: whole, title: "Facts written, M" })}
    ${dim ? rule(dim, `Effective ${box.right - box.left > 290 ? "dimension" : "dim."} ${whole(dim)}`, "end") : nothing}
    ${rule(run.units, svg`<tspan font-style="italic">d</tspan> = ${whole(run.units)}`, "middle")}
    ${segment(x(facts), box.top - 7, x(facts), box.bottom, { stroke: colour.accent, width: 2 })}${lines}`;
}

/** The key to the marks, with each store's counts at one size and its answer to the watched sentence. */
export function standing(
  run: Run,
  { facts, store: shown, sentence, subject }: Settings,
  box: Box,
  frame: Frame,
): SVGTemplateResult {
  const { narrow } = frame;
  const pitch = (box.bottom - box.top) / 4;
  const y = (row: number): number => box.top + (row + 0.5) * pitch;
  const width = Math.min(640, box.right - box.left);
  const [recalledX, keptX, watchedX] = (narrow ? [0.57, 0.72, 0.75] : [0.53, 0.7, 0.74]).map(
    (share) => box.left + share * width,
  );
  const end = { anchor: "end" } as const;
  const rows = (Object.keys(STORES) as FillMethodName[]).map((store, i) => {
    const { name, brief, paint } = STORES[store];
    const point = run.points.find((one) => one.store === store && one.facts === facts);
    const share = (count: number | undefined, of = 0): string =>
      count === undefined || of === 0 ? "–" : percent(count / of);
    const token = point?.watched;
    const same = token?.id === run.watched?.id;
    const says = token
      ? lettered(
          `${same ? "still" : "now"} ${quotedToken(token)}`,
          box.right - watchedX + 6,
          narrow ? 12 : 13,
        )
      : "–";
    return svg`${marks(store, [[box.left + 6, y(i + 1)]])}${label(box.left + 16, y(i + 1), narrow ? brief : name, { fill: paint, bold: store === shown })}
      ${label(recalledX, y(i + 1), share(point?.recalled, point?.tested), end)}${label(keptX, y(i + 1), share(point?.kept, run.oldTowns.length), end)}
      ${label(watchedX, y(i + 1), says, { fill: same || !token ? colour.ink : colour.target })}`;
  });
  return svg`${label(box.left, y(0), `With ${whole(facts)} written`, { bold: true })}
    ${label(recalledX, y(0), narrow ? "New" : "New recalled", { ...SMALL, ...end })}${label(keptX, y(0), narrow ? "Old" : "Old kept", { ...SMALL, ...end })}
    ${label(
      watchedX,
      y(0),
      narrow
        ? "Watched"
        : `After “${ending(
            sentence.replaceAll("{}", () => subject),
            box.right - watchedX - 50,
          )}”`,
      SMALL,
    )}${rows}`;
}
