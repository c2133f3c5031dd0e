import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Figure } from "../figure/figure.ts";
import {
  attributeName,
  writeValues,
  type AnyValues,
  type Option,
  type Param,
  type Slider,
} from "../figure/params.ts";
import { slider, withSymbol } from "./slider.ts";
import type { Typing } from "./typing.ts";

type Setter = (changes: AnyValues) => void;

export interface ControlState {
  values: AnyValues;
  /** The first values. */
  opening: AnyValues;
  set: Setter;
  typing?: Typing | undefined;
}

interface Binding extends ControlState {
  name: string;
  param: Param;
  disabled: boolean;
}

function bindings(figure: Figure, { values, opening, set, typing }: ControlState): Binding[] {
  return Object.entries(figure.params).map(([name, param]) => {
    const disabled = param.when?.(values) === false;
    return { name, param, values, opening, set, disabled, typing };
  });
}

function number(binding: Binding, control: Slider): TemplateResult {
  const { name, param, values, set, disabled, typing } = binding;
  const { automatic, label } = param;
  const value = Number(values[name] ?? automatic?.value(values));
  const main = slider(control, {
    name: attributeName(name),
    label,
    value,
    disabled,
    slide: (to) => set({ [name]: to }),
    typing: typing && {
      enter: (to) => typing.enter(name, to),
      refuse: (reason) => typing.refuse(reason),
    },
  });
  if (!automatic) return main;
  const follows = values[name] === null;
  const flip = (): void => set({ [name]: follows ? Number(value.toPrecision(3)) : null });
  return html`${main}${toggle(`${attributeName(name)}-auto`, automatic.label, follows, flip, disabled)}`;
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
    /><span>${withSymbol(label)}</span>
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

function control(binding: Binding, folded: boolean): TemplateResult | undefined {
  const { name, param, values, set, disabled } = binding;
  const { control, place = "main" } = param;
  if (place === "none") return undefined;
  if (control.kind === "buttons" && place === "main") {
    // What the page's author chose stays in view, wherever it would otherwise be.
    const opening = [binding.opening[name]].flat();
    const options = control.options.filter(
      (option) => ((option.folded ?? false) && !opening.includes(option.value)) === folded,
    );
    return options.length > 0 ? buttons(binding, options, control.multiple) : undefined;
  }
  if ((place === "folded") !== folded) return undefined;
  switch (control.kind) {
    case "slider":
      return number(binding, control);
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

/** The controls that are in view, or those that fold away, by parameter. */
export function controls(
  figure: Figure,
  state: ControlState,
  folded: boolean,
): Map<string, TemplateResult> {
  const found = new Map<string, TemplateResult>();
  for (const binding of bindings(figure, state)) {
    const one = control(binding, folded);
    if (one) found.set(binding.name, one);
  }
  return found;
}

/** Sets controls out by kind: what is pressed, then the sliders in equal columns, then text. */
export function arranged(figure: Figure, some: Map<string, unknown>): TemplateResult {
  const groupOf = ({ control }: Param): string =>
    control.kind === "text" || (control.kind === "slider" && control.track) ? control.kind : "";
  const group = (kind: string): unknown[] =>
    [...some].filter(([name]) => groupOf(figure.params[name]) === kind).map(([, one]) => one);
  return html`${group("")}
    <div class="sliders">${group("slider")}</div>
    ${group("text")}`;
}

/** The fields for text. They stand above the drawing, which a phone's keyboard then leaves in view. */
export function fields(figure: Figure, state: ControlState): TemplateResult[] {
  return bindings(figure, state).flatMap((binding) =>
    binding.param.place === "none" ? (field(binding) ?? []) : [],
  );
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
