// d3-scale would add 10 KB to the script, for colours and formats that no figure uses.

export type Interval = readonly [from: number, to: number];

/** Takes a value to pixels. */
export interface Scale {
  (value: number): number;
  domain: Interval;
  invert(pixel: number): number;
}

interface ScaleOptions {
  /** Holds values, and pixels to invert, within the ends. */
  clamp?: boolean;
}

type Warp = (value: number) => number;

function scale(warp: Warp, unwarp: Warp) {
  return (domain: Interval, range: Interval, { clamp }: ScaleOptions = {}): Scale => {
    const warped: Interval = [warp(domain[0]), warp(domain[1])];
    const carry = (value: number, [a, b]: Interval, [from, to]: Interval): number => {
      const share = a === b ? 0.5 : (value - a) / (b - a);
      const held = clamp ? Math.max(0, Math.min(1, share)) : share;
      return from * (1 - held) + to * held;
    };
    return Object.assign((value: number) => carry(warp(value), warped, range), {
      domain,
      invert: (pixel: number) => unwarp(carry(pixel, range, warped)),
    });
  };
}

const same: Warp = (value) => value;

export const scaleLinear = scale(same, same);
export const scaleLog = scale(Math.log, Math.exp);

/** About `count` multiples of 1, 2 or 5 times a power of ten, within a rising interval. */
export function roundTicks([low, high]: Interval, count: number): number[] {
  const rough = (high - low) / count;
  const power = 10 ** Math.floor(Math.log10(rough));
  const step = power * ([1, 2, 5].find((size) => rough < power * size * 1.45) ?? 10);
  const first = Math.ceil(low / step - 1e-9);
  const length = Math.floor(high / step + 1e-9) - first + 1;
  return Array.from({ length }, (_, i) => Number(((first + i) * step).toPrecision(12)));
}
