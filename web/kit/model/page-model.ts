/** The model that a page's figures share, and what a figure adds to itself to use it. */
import { html, type TemplateResult } from "lit-html";
import type { Heights, PanelContext, Shared } from "../figure/figure.ts";
import { NARROW_BELOW } from "../figure/frame.ts";
import type { Params, Values } from "../figure/params.ts";
import { besideScript } from "../load/once.ts";
import { loadCode } from "../load/code.ts";
import { BUTTON_STYLES, modelButton } from "./button.ts";
import { MAP_STYLES } from "./map.ts";
import { SharedModel } from "./shared-model.ts";

const sources = (): Promise<typeof import("../../engine/model/sources/find.ts")> =>
  loadCode(() => import("../../engine/model/sources/find.ts"));

export const pageModel = new SharedModel({
  find: async (signal) =>
    await (await sources()).findModel({ beside: besideScript("model/"), signal }),
  forget: async () => await (await sources()).forgetModel(),
  async start(load, watch) {
    const { signal } = watch;
    const { startModel } = await loadCode(() => import("../../engine/model/language-model.ts"), {
      signal,
    });
    return await startModel(load, watch);
  },
});

export type Context<P extends Params> = Pick<
  PanelContext<Values<P>, unknown, unknown>,
  "values" | "set" | "computing" | "cancel" | "restart"
>;

interface Panel {
  place: "above";
  height: Heights;
}

/** The `model` setting names a recording, and says nothing of another model that ran live. */
export function ranAnother({ source }: { source: string }): boolean {
  return source === "live" && pageModel.otherName !== undefined;
}

interface Additions<P extends Params> {
  params: P;
  shared: Shared;
  presetsLabel: () => string;
  styles: string;
  panel: Panel & { render: (context: Context<P>) => TemplateResult };
}

interface Options<P extends Params> {
  panel?: Panel;
  styles?: string;
  /** For a figure with no partial results: the old picture fades, and cannot be pressed, meanwhile. */
  fades?: boolean;
  /** Adds a button that stops a live run, and starts it again. */
  stops?: boolean;
  /** More for the panel, above the model's button. */
  more?: (context: Context<P> & { data?: unknown }) => unknown;
}

/** Room for the model's button, on one line or two. */
export const MODEL_PANEL = { place: "above", height: { wide: 38, narrow: 76 } } as const;

/** Lets a slider share a phone's row, so that the controls and their effect fit one screen. */
export const SHORT_SLIDERS = `@container (width < ${NARROW_BELOW}px) { .controls { column-gap: 12px; } .cells > .pills:first-child { flex-basis: 100%; } .controls .slider { flex-basis: 112px; } }`;

/**
 * Sets text fields side by side. Each field's name has its percentage of
 * the width, in the wide layout and then the narrow.
 */
export function fieldWidths(widths: Record<string, [wide: number, narrow: number]>): string {
  const rules = (layout: 0 | 1): string => {
    let used = 0;
    return Object.entries(widths)
      .map(([name, shares]) => {
        const gap = used % 100 === 0 ? 0 : 8;
        used += shares[layout];
        return `[data-field=${name}] { float: left; width: ${shares[layout]}%; padding-left: ${gap}px; }`;
      })
      .join("");
  };
  return `.panel { clear: both; } ${rules(1)} @container (width >= ${NARROW_BELOW}px) { ${rules(0)} }`;
}

const PROGRESS = `
.stage > progress { inset: -8px 0 auto; }
.stage > progress::-webkit-progress-value { background: var(--accent); }
.stage > progress::-moz-progress-bar { background: var(--accent); }
.stage > progress[value="1"] { display: none; }`;

const FADING = `
.stage:has(> progress:not([value="1"]), ~ .error) {
  .drawing { opacity: 0.4; transition: opacity 0.3s 0.5s; }
  .overlay { pointer-events: none; }
}`;

/** Adds the model's button. `compute` then runs again whenever `pageModel.current` comes or goes. */
export function withModel<P extends Params>(
  params: P,
  { fades = false, stops = false, more, panel = MODEL_PANEL, styles = "" }: Options<P>,
): Additions<P> {
  const render = (context: Context<P>): TemplateResult =>
    html`${more?.(context)}${modelButton(pageModel, stops ? context : undefined)}`;
  return {
    params,
    shared: pageModel,
    presetsLabel: () => (pageModel.current ? "Examples" : "Recorded"),
    panel: { ...panel, render },
    styles: styles + BUTTON_STYLES + MAP_STYLES + PROGRESS + (fades ? FADING : ""),
  };
}
