/** The sizes of the model on show, which may be another than the one that was recorded. */
import type { Depths } from "../../engine/model/editing.ts";
import { count, type Param, type ParamOptions } from "../figure/params.ts";
import { pageModel } from "./page-model.ts";

export interface Shape extends Depths {
  heads: number;
}

export const RECORDED_SHAPE: Shape = { layers: 30, heads: 9, handover: 23 };

/** The most that the engine takes. */
const LIMITS = { layers: 256, heads: 128 };

export function shapeOnShow(): Shape {
  const model = pageModel.current;
  if (!model) return RECORDED_SHAPE;
  return { layers: model.config.layers, heads: model.config.heads, handover: model.handover };
}

/** Picks one of the model's layers or heads. A link to one that it lacks shows its last. */
export function oneOf(kind: keyof typeof LIMITS, options: ParamOptions<number>): Param<number> {
  return count({ ...options, min: 0, max: LIMITS[kind] - 1, last: () => shapeOnShow()[kind] - 1 });
}
