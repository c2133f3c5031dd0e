import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Figure } from "../figure/figure.ts";
import {
  attributeName,
  writeValues,
  type AnyValues,
  type Control,
  type Option,
  type Param,
} from "../figure/params.ts";

type Setter = (changes: AnyValues) => void;

interface Binding {
  name: string;
  param: Param;
  values: AnyValues;
  set: Setter;
  disabled: boolean;
}

export function nearestStop(stops: readonly number[], value: number): number {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

/** Sets a label's closing symbol, as in "Memories M", like mathematics. */
function caption(text: string): TemplateResult {
  const [, words, symbol] = /^(.+ )(\p{L})$/u.exec(text) ?? [];
  return symbol ? html`${words}<i>${symbol}</i>` : html`${text}`;
}

function slider(
  { name, param, values, set, disabled }: Binding,
  { stops, show }: Control & { kind: "slider" },
): TemplateResult {
  const { automatic } = param;
  const value = Number(values[name] ?? automatic?.value(values));
  const stop = String(nearestStop(stops, value));
  const move = (event: Event): void =>
    set({ [name]: stops[(event.target as HTMLInputElement).valueAsNumber] });
  const track = html`<label class="slider ${disabled ? "off" : ""}">
    <span class="name">${caption(param.label)}</span>
    <span class="shown" aria-hidden="true">${show(value)}</span>
    <input
      type="range"
      name=${attributeName(name)}
      min="0"
      max=${stops.length - 1}
      data-stop=${stop}
      .value=${live(stop)}
      aria-valuetext=${show(value)}
      ?disabled=${disabled}
      @input=${move}
    />
  </label>`;
  if (!automatic) return track;
  const follows = values[name] === null;
  const flip = (): void => set({ [name]: follows ? Number(value.toPrecision(3)) : null });
  return html`<div class="paired">
    ${track}${toggle(`${attributeName(name)}-auto`, automatic.label, follows, flip, disabled)}
  </div>`;
}

function toggle(
  name: string,
  label: string,
  on: boolean,
  flip: () => void,
  disabled: boolean,
): TemplateResult {
  return html`<label class="switch ${disabled ? "off" : ""}">
    <input
      type="checkbox"
      role="switch"
      name=${name}
      .checked=${live(on)}
      ?disabled=${disabled}
      @change=${flip}
    /><span>${caption(label)}</span>
  </label>`;
}

function pill(
  text: string,
  pressed: boolean,
  press: () => void,
  paint?: string,
  disabled = false,
): TemplateResult {
  return html`<button
    type="button"
    class="pill"
    aria-pressed=${pressed}
    ?disabled=${disabled}
    @click=${press}
  >
    ${paint ? html`<svg class="swatch" viewBox="0 0 10 10" aria-hidden="true"><circle cx="5" cy="5" r="4" fill=${paint} stroke=${paint}></circle></svg>` : nothing}${text}
  </button>`;
}

function buttons(
  { name, param, values, set, disabled }: Binding,
  options: readonly Option[],
  multiple: boolean,
): TemplateResult {
  const chosen = [values[name]].flat();
  const press = (value: string): void => {
    const others = chosen.filter((other) => other !== value);
    if (!multiple) set({ [name]: value });
    else if (others.length === chosen.length) set({ [name]: [...chosen, value] });
    else if (others.length > 0) set({ [name]: others });
  };
  return html`<div class="pills" role="group" aria-label=${param.label}>
    ${options.map(({ value, label, colour }) => pill(label, chosen.includes(value), () => press(value), colour, disabled))}
  </div>`;
}

function field({ name, param, values, set, disabled }: Binding): TemplateResult | undefined {
  if (param.control.kind !== "text" || !param.control.field) return undefined;
  return html`<div class="field" data-field=${attributeName(name)}>
    ${param.control.field({
      name: attributeName(name),
      value: String(values[name]),
      disabled,
      set: (text) => set({ [name]: text }),
    })}
  </div>`;
}

function control(binding: Binding, folded: boolean, pinned: AnyValues): TemplateResult | undefined {
  const { name, param, values, set, disabled } = binding;
  const { control, place = "main" } = param;
  if (place === "none") return undefined;
  if (control.kind === "buttons" && place === "main") {
    // What the page's author chose stays in view, wherever it would otherwise be.
    const opening = [pinned[name]].flat();
    const options = control.options.filter(
      (option) => ((option.folded ?? false) && !opening.includes(option.value)) === folded,
    );
    return options.length > 0 ? buttons(binding, options, control.multiple) : undefined;
  }
  if ((place === "folded") !== folded) return undefined;
  switch (control.kind) {
    case "slider":
      return slider(binding, control);
    case "buttons":
      return buttons(binding, control.options, control.multiple);
    case "switch": {
      const on = values[name] === true;
      return toggle(attributeName(name), param.label, on, () => set({ [name]: !on }), disabled);
    }
    case "seed":
      return html`<button
        type="button"
        class="action"
        ?disabled=${disabled}
        @click=${(): void => set({ [name]: (Number(values[name]) + 1) % 2 ** 32 })}
      >
        ${param.label}
      </button>`;
    default:
      return field(binding);
  }
}

/**
 * The controls that are in view, or those that fold away, by parameter. `opening` holds the first
 * values.
 */
export function controls(
  figure: Figure,
  values: AnyValues,
  opening: AnyValues,
  set: Setter,
  folded: boolean,
): Map<string, TemplateResult> {
  const found = new Map<string, TemplateResult>();
  for (const [name, param] of Object.entries(figure.params)) {
    const disabled = !(param.when?.(values) ?? true);
    const one = control({ name, param, values, set, disabled }, folded, opening);
    if (one) found.set(name, one);
  }
  return found;
}

/** The fields for text. They stand above the drawing, which a phone's keyboard then leaves in view. */
export function fields(figure: Figure, values: AnyValues, set: Setter): TemplateResult[] {
  return Object.entries(figure.params).flatMap(([name, param]) => {
    const disabled = param.when?.(values) === false;
    return param.place === "none" ? (field({ name, param, values, set, disabled }) ?? []) : [];
  });
}

/** The parameters that folding would hide although they are not at their defaults. */
export function hiddenChanges(figure: Figure, values: AnyValues): string[] {
  const hidden = ([name, param]: [string, Param]): boolean => {
    const { control, place } = param;
    // A seed's button has no value to show.
    if (param.drawn || control.kind === "seed" || param.when?.(values) === false) return false;
    if (place === "folded") return param.format(values[name]) !== param.format(param.initial);
    const chosen = [values[name]].flat();
    const options = control.kind === "buttons" ? control.options : [];
    return options.some(({ value, folded }) => folded && chosen.includes(value));
  };
  return Object.entries(figure.params)
    .filter(hidden)
    .map(([name]) => name);
}

export function presets(
  figure: Figure,
  values: AnyValues,
  set: Setter,
): TemplateResult | typeof nothing {
  if (!figure.presets) return nothing;
  const now = writeValues(figure, values);
  const holds = (preset: AnyValues): boolean =>
    Object.entries(writeValues(figure, preset)).every(([name, text]) => now[name] === text);
  const presetsLabel = figure.presetsLabel?.();
  return html`<div class="pills" role="group" aria-label=${presetsLabel ?? "Presets"}>
    ${presetsLabel ? html`<span class="lead" aria-hidden="true">${presetsLabel}</span>` : nothing}
    ${figure.presets.map((preset) => pill(preset.label, holds(preset.values), () => set(preset.values)))}
  </div>`;
}

export interface Transport {
  label: string;
  going: boolean;
  disabled: boolean;
  toggle: () => void;
  step?: () => void;
  reset: () => void;
}

export function transport({
  label,
  going,
  disabled,
  toggle,
  step,
  reset,
}: Transport): TemplateResult {
  return html`<div class="transport">
    <button type="button" class="action primary" ?disabled=${disabled} @click=${toggle}>
      <svg class="swatch" viewBox="0 0 10 10" aria-hidden="true">
        <path
          fill="currentColor"
          d=${going ? "M1 0h3v10h-3zM6 0h3v10h-3z" : "M1 0l9 5l-9 5z"}
        ></path></svg
      >${going ? "Pause" : label}
    </button>
    ${step ? html`<button type="button" class="action" @click=${step}>Step</button>` : nothing}
    <button type="button" class="action" ?disabled=${disabled} @click=${reset}>Reset</button>
  </div>`;
}
