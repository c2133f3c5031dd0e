import { STORES } from "#generated/catalogue.ts";

/** Paints for `fill` and `stroke`. Each follows the host's text colour into light or dark. */
export const colour = {
  ink: "currentColor",
  /** Secondary text; still legible. */
  muted: "var(--muted)",
  /** Axes and outlines. */
  rule: "var(--rule)",
  /** Grid lines. */
  faint: "var(--faint)",
  /** Large shaded areas. */
  wash: "var(--wash)",
  /** The background, for halos and knock-outs. */
  paper: "var(--paper)",
  key: "var(--key)",
  value: "var(--value)",
  query: "var(--query)",
  target: "var(--target)",
  /** Only for what the reader can move. */
  accent: "var(--accent)",
  /** The accent, moved toward the ink until small text in it is legible. */
  accentText: "var(--accent-text)",
} as const;

export function storeColour(store: string): string {
  return `var(--store-${store})`;
}

/** A share of `paint` over the background, for heat maps and tints. */
export function tint(paint: string, share: number): string {
  return `color-mix(in oklab, ${paint} ${Math.round(100 * share)}%, var(--paper))`;
}

type Tone = readonly [chroma: number, hue: number, lightnessOnWhite?: number];

const ROLES: Record<string, Tone> = {
  key: [0.15, 255],
  value: [0.12, 160],
  query: [0.17, 310],
  target: [0.2, 25],
  // Text has `accentText`, so this can be brighter.
  accent: [0.18, 52, 0.66],
};

const STORE_TONES: Record<string, Tone> = {
  "outer-product": [0.08, 260],
  "least-squares": [0.11, 210],
  relu: [0.12, 112],
  relu2: [0.14, 145],
  swiglu: [0.11, 78],
  relu3: [0.1, 180],
  taylor1: [0.12, 275],
  taylor2: [0.15, 295],
  taylor3: [0.16, 318],
  softmax: [0.19, 348],
};

const GOLDEN_ANGLE = 137.5;

function tones(paint: (tone: Tone) => string): string {
  const roles = Object.entries(ROLES).map(
    ([role, tone]) => `--${role}:var(--mm-${role},${paint(tone)});`,
  );
  const stores = STORES.map(
    ({ name }, i) => `--store-${name}:${paint(STORE_TONES[name] ?? [0.13, i * GOLDEN_ANGLE])};`,
  );
  return [...roles, ...stores].join("");
}

function inkShare(share: number): string {
  return `color-mix(in srgb,currentColor ${share}%,transparent)`;
}

/**
 * Declares the paints on `selector`. Their lightness is derived from the text colour in CSS,
 * so a host can switch theme at any time and no script needs to notice. The colour scheme is
 * inherited because a background of `Canvas` or `light-dark()` resolves where it is used.
 */
export function themeStyles(selector: string): string {
  const onDark = "clamp(0,(l - 0.6) * 100,1)";
  return `
${selector}{
  color-scheme:inherit;
  --muted:${inkShare(72)};--rule:${inkShare(36)};--faint:${inkShare(12)};--wash:${inkShare(5)};
  --paper:var(--mm-background,Canvas);
  --accent-text:color-mix(in oklab,var(--accent) 75%,currentColor);
  ${tones(([chroma, hue]) => `color-mix(in oklab,oklch(0.62 ${chroma} ${hue}) 80%,currentColor)`)}
}
@supports (color:oklch(from currentColor l c h)){${selector}{
  --paper:var(--mm-background,oklch(from currentColor calc(1 - 0.8 * ${onDark}) 0 0 / 1));
  ${tones(([chroma, hue, light = 0.53]) => `oklch(from currentColor calc(${light} + (0.76 - ${light}) * ${onDark}) ${chroma} ${hue} / 1)`)}
}}`;
}
