import { nothing, svg, type SVGTemplateResult } from "lit-html";
import { polyline } from "../draw/marks.ts";
import { colour } from "../draw/theme.ts";
import type { Frame } from "../figure/frame.ts";
import { choice, type AnyValues, type Param, type Point } from "../figure/params.ts";
import { direction, dragDirection, dragTip, tip } from "./handles.ts";
import { heading, ORIGIN, plus, times, type Arrow, type Plane } from "./plane.ts";

// Two or three pairs whose keys turn and whose values drag.

const KEYS = ["firstKey", "secondKey", "thirdKey"] as const;
const VALUES = ["firstValue", "secondValue", "thirdValue"] as const;

type PairValues = { pairs: "2" | "3" } & Record<(typeof KEYS)[number], number> &
  Record<(typeof VALUES)[number], Point>;

export function pairParams(): { [Name in keyof PairValues]: Param<PairValues[Name]> } {
  const options = [
    { value: "2", label: "Two pairs" },
    { value: "3", label: "Three" },
  ] as const;
  const when = ({ pairs }: AnyValues): boolean => pairs === "3";
  return {
    pairs: choice({ label: "Pairs", initial: "2", options }),
    firstKey: direction("Key 1", 20),
    secondKey: direction("Key 2", 70),
    thirdKey: { ...direction("Key 3", 155), when },
    firstValue: tip("Value 1", [1.05, -0.3]),
    secondValue: tip("Value 2", [0.25, 1.05]),
    thirdValue: { ...tip("Value 3", [-0.9, -0.55]), when },
  };
}

function keyAngles(values: PairValues): number[] {
  return KEYS.slice(0, Number(values.pairs)).map((name) => values[name]);
}

export function chosenPairs(values: PairValues): { keys: Point[]; values: Point[] } {
  return {
    keys: keyAngles(values).map(heading),
    values: VALUES.slice(0, Number(values.pairs)).map((name) => values[name]),
  };
}

export function dragPairs(frame: Frame, keys: Plane, reads: Plane, values: PairValues): void {
  const angles = keyAngles(values);
  KEYS.slice(0, angles.length).forEach((name, i) => {
    const others = angles.filter((_, other) => other !== i);
    dragDirection(frame, keys, name, values[name], others);
  });
  for (const name of VALUES.slice(0, angles.length)) {
    dragTip(frame, reads, name, values[name], () => [ORIGIN]);
  }
}

/** "key 1", "key 2" and so on. */
export function numberedArrows(word: string, tips: readonly Point[], paint: string): Arrow[] {
  return tips.map((to, i) => ({ to, paint, name: `${word} ${i + 1}` }));
}

/** Steps laid tip to tail, from `start`. */
export function walk(steps: readonly Point[], start = ORIGIN): { from: Point; to: Point }[] {
  let to = start;
  return steps.map((step) => ({ from: to, to: (to = plus(to, step)) }));
}

/** An arc the short way between two directions, or a square corner, and where to name it. */
export function angleMark(
  plane: Plane,
  first: number,
  second: number,
): { mark: SVGTemplateResult; middle: Point } {
  const radius = 0.3;
  const turn = second - first - 360 * Math.round((second - first) / 360);
  const along = (share: number): Point => times(radius, heading(first + share * turn));
  const square = Math.abs(Math.abs(turn) - 90) < 1e-9;
  const path = square
    ? [along(0), plus(along(0), along(1)), along(1)].map((corner) => times(0.6, corner))
    : Array.from({ length: 25 }, (_, i) => along(i / 24));
  const mark = turn === 0 ? nothing : polyline(path.map(plane.at), { stroke: colour.muted });
  return { mark: svg`${mark}`, middle: times(0.8, along(0.5)) };
}
