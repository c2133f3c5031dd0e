/** The line on which a reader places a prediction. Places on it are shares, from 0 to 1. */
import { inWords } from "./questions.ts";

export interface Axis {
  /** Of the measured value. */
  path: string;
  from: number;
  to: number;
  /** "%" writes the values as shares. */
  unit: string;
}

/** A mark within this factor of the measurement is close, or on a plain axis within this share. */
const CLOSE = { factor: 1.5, share: 0.1 };

export function isLogarithmic({ from, to }: Axis): boolean {
  return from > 0 && to / from >= 50;
}

/** Counts are marked one at a time. */
export function stepsOf(axis: Axis): number {
  const span = axis.to - axis.from;
  return !isLogarithmic(axis) && span >= 10 && span <= 128 ? span : 100;
}

export function placeOf(axis: Axis, value: number): number {
  const { from, to } = axis;
  const share = isLogarithmic(axis)
    ? Math.log(Math.max(from, value) / from) / Math.log(to / from)
    : (value - from) / (to - from);
  return Math.min(1, Math.max(0, share));
}

export function valueAtPlace(axis: Axis, share: number): number {
  const { from, to } = axis;
  if (!isLogarithmic(axis)) return Number((from + share * (to - from)).toFixed(to >= 10 ? 0 : 2));
  return Math.round(Number((from * (to / from) ** share).toPrecision(2)));
}

export function withUnit({ unit }: Axis, value: number): string {
  return unit === "%" ? inWords(value, true) : `${inWords(value)} ${unit}`.trim();
}

export function isClose(axis: Axis, mark: number, measured: number): boolean {
  return isLogarithmic(axis)
    ? Math.max(mark / measured, measured / mark) <= CLOSE.factor
    : Math.abs(placeOf(axis, mark) - placeOf(axis, measured)) <= CLOSE.share + 1e-9;
}
