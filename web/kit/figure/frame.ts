import type { AnyValues } from "./params.ts";

/** Below this width a figure takes its narrow layout. */
export const NARROW_BELOW = 680;

export interface Handle {
  /** A `point` parameter, or a number on a slider. */
  param: string;
  x: number;
  y: number;
  /** It moves only left and right, so a finger that goes up or down always scrolls. */
  sideways?: boolean;
  /** The parameter's value for a pointer at (x, y). Snap here; keys move by plain steps. */
  valueAt: (x: number, y: number) => unknown;
}

export interface Reading {
  x: number;
  y: number;
  /** May hold line breaks. */
  text: string;
  /** Parameters that a click, a tap or Enter sets. */
  choose?: AnyValues;
  /** Where a pointer finds it, in place of anywhere near (x, y). */
  area?: { left: number; right: number; top: number; bottom: number };
}

/** What a view draws into. One unit is one CSS pixel. */
export interface Frame {
  width: number;
  height: number;
  narrow: boolean;
  /** An id that is unique to this drawing, for clip paths and gradients. */
  id: (name: string) => string;
  /** Marks a point that drags. The host draws the ring. */
  handle: (handle: Handle) => void;
  /** Marks a point whose text shows on hover, tap or arrow keys. */
  reading: (reading: Reading) => void;
}
