import type { Capacity, StoreName } from "#generated/bindings.ts";
import {
  DEFAULT_SHARPNESS,
  DEFAULTS,
  LIMITS,
  STORES,
  USUAL_CAPACITIES,
} from "#generated/catalogue.ts";
import { storeColour } from "../draw/theme.ts";
import {
  amount,
  choice,
  choices,
  count,
  orAuto,
  type Option,
  type Param,
  type ParamOptions,
} from "../figure/params.ts";

/** The four stores that carry the story. */
export const MAIN_STORES: readonly StoreName[] = [
  "outer-product",
  "least-squares",
  "relu2",
  "softmax",
];
export const MOST_MEMORIES = 2 ** 21;

export function storeLabel(store: string): string {
  return STORES.find(({ name }) => name === store)?.label ?? store;
}

function storeOptions(inView: readonly StoreName[]): Option<StoreName>[] {
  return STORES.map(({ name, label }) => ({
    value: name,
    label,
    colour: storeColour(name),
    folded: !inView.includes(name),
  }));
}

/** One store. Those not `inView` fold away. */
export function store(initial: StoreName, inView = MAIN_STORES): Param<StoreName> {
  return choice({ label: "Store", initial, options: storeOptions(inView) });
}

export function stores(initial = MAIN_STORES, inView = MAIN_STORES): Param<readonly StoreName[]> {
  return choices({ label: "Stores", initial, options: storeOptions(inView) });
}

type Overrides<T> = Partial<ParamOptions<T>> & { min?: number; max?: number; track?: boolean };

export function memories(initial: number, overrides: Overrides<number> = {}): Param<number> {
  return count({
    label: "Memories M",
    min: 2,
    max: MOST_MEMORIES,
    log: true,
    initial,
    ...overrides,
  });
}

export function dim(overrides: Overrides<number> = {}): Param<number> {
  const label = "Key dimension d";
  return count({ label, ...LIMITS.dim, log: true, initial: DEFAULTS.dim, ...overrides });
}

/** Null, written "auto", stands for the engine's default of √dim. */
export function sharpness(overrides: Overrides<number | null> = {}): Param<number | null> {
  const label = "Sharpness β";
  const slider = amount({
    label,
    min: 0.25,
    max: LIMITS.sharpness.max,
    log: true,
    ...overrides,
    about: "Multiplies similarities inside an exponential; auto is √dim",
    initial: NaN,
  });
  return orAuto(slider, overrides.initial ?? null, {
    label: "β follows √d",
    value: (values) => DEFAULT_SHARPNESS[Number(values.dim ?? DEFAULTS.dim)],
  });
}

/** In theory, for random keys of the usual width. */
export function idealCapacity(name: StoreName): Capacity {
  return USUAL_CAPACITIES.find(({ store }) => store === name) as Capacity;
}

/** Whole numbers from `min` to `max`, about `perDoubling` of them to each doubling. */
export function doublings(min: number, max: number, perDoubling: number): number[] {
  const steps = Math.round(perDoubling * Math.log2(max / min));
  return [
    ...new Set(
      Array.from({ length: steps + 1 }, (_, i) => Math.round(min * (max / min) ** (i / steps))),
    ),
  ];
}
