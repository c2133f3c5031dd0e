import type { Frame } from "../figure/frame.ts";
import { amount, clamp, point, type Param, type Point } from "../figure/params.ts";
import { significant } from "../text/format.ts";
import { heading, type Plane } from "./plane.ts";

/** How far a dragged tip may go along either axis. Planes reach a little further. */
export const REACH = 1.5;
const SNAP_PIXELS = 8;
const SNAP_DEGREES = 5;

/** The tip of an arrow of any length. */
export function tip(label: string, initial: Point): Param<Point> {
  return point({ label, initial, limit: REACH });
}

/** An arrow of length 1, given by its direction so that arrow keys turn it. */
export function direction(label: string, initial: number): Param<number> {
  const about = "Its direction, in degrees anticlockwise from the right";
  const show = (degrees: number): string => `${significant(degrees, 4)}°`;
  const typedOnly = { place: "folded", drawn: true, track: false } as const;
  return amount({ label, about, initial, min: -360, max: 360, step: 5, show, ...typedOnly });
}

/** Lets the reader drag a `tip`. It snaps to the first of `magnets` that is close. */
export function dragTip(
  frame: Frame,
  plane: Plane,
  param: string,
  at: Point,
  magnets: (free: Point) => readonly Point[] = () => [],
): void {
  const [x, y] = plane.at(at);
  const valueAt = (pointerX: number, pointerY: number): Point => {
    const [across, up] = plane.pointAt(pointerX, pointerY);
    const tidy = (part: number): number => Math.round(100 * clamp(part, -REACH, REACH)) / 100;
    const free: Point = [tidy(across), tidy(up)];
    const close = (magnet: Point): boolean =>
      plane.unit * Math.hypot(magnet[0] - free[0], magnet[1] - free[1]) < SNAP_PIXELS &&
      magnet.every((part) => Math.abs(part) <= REACH);
    return magnets(free).find(close) ?? free;
  };
  frame.handle({ param, x, y, valueAt });
}

/** Lets the reader turn a `direction`. It snaps parallel or at right angles to any of `others`. */
export function dragDirection(
  frame: Frame,
  plane: Plane,
  param: string,
  degrees: number,
  others: readonly number[],
): void {
  const [x, y] = plane.at(heading(degrees));
  const valueAt = (pointerX: number, pointerY: number): number => {
    const [across, up] = plane.pointAt(pointerX, pointerY);
    const free = (180 / Math.PI) * Math.atan2(up, across);
    const square = others.map((other) => other + 90 * Math.round((free - other) / 90));
    return square.find((angle) => Math.abs(angle - free) < SNAP_DEGREES) ?? Math.round(free);
  };
  frame.handle({ param, x, y, valueAt });
}
