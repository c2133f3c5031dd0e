/** A number's control: its name, its value, which can be typed, and its track. */
import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import type { Slider } from "../figure/params.ts";
import { shorten, significant } from "../text/format.ts";
import { typedNumber } from "../text/typed-number.ts";

interface Typist {
  enter: (value: number) => void;
  /** Says why what was typed is not taken. */
  refuse: (reason: string) => void;
}

export interface SliderState {
  /** The attribute. */
  name: string;
  label: string;
  value: number;
  disabled: boolean;
  slide: (value: number) => void;
  /** A poster has none, and no field: a browser lays out the whole page to look for those. */
  typing?: Typist | undefined;
}

export function nearestStop(stops: readonly number[], value: number): number {
  const distances = stops.map((stop) => Math.abs(stop - value));
  return distances.indexOf(Math.min(...distances));
}

/** Sets a label's closing symbol, as in "Memories M", like mathematics. */
export function withSymbol(text: string): TemplateResult {
  const [, words, symbol] = /^(.+ )(\p{L})$/u.exec(text) ?? [];
  return symbol ? html`${words}<i>${symbol}</i>` : html`${text}`;
}

function numberField(
  { show, whole, min, max }: Slider,
  { label, value, disabled }: SliderState,
  { enter, refuse }: Typist,
): TemplateResult {
  const shown = show(value);
  const share = shown.endsWith("%");
  const inFull = (number: number): string =>
    share ? `${significant(100 * number, 12)}%` : significant(number, 12);
  const exact = inFull(Math.min(value, max));
  const untouched = (text: string): boolean => ["", exact, shown].includes(text);
  const take = (text: string): void => {
    if (untouched(text)) return;
    const typed = typedNumber(text, { whole, share });
    if (typed >= min && typed <= max && (!whole || Number.isInteger(typed))) return enter(typed);
    const range = `${whole ? "whole " : ""}number from ${inFull(min)} to ${inFull(max)}`;
    refuse(`${label} takes a ${range}, not “${shorten(text, 40)}”.`);
  };
  // What is shown may be rounded, as in "1.05 million", so editing starts from every digit.
  const begin = ({ target }: Event): void =>
    Object.assign(target as HTMLInputElement, { value: exact }).select();
  const leave = ({ target }: Event): void => {
    const field = target as HTMLInputElement;
    const text = field.value.trim();
    field.value = shown;
    take(text);
  };
  const key = (event: KeyboardEvent): void => {
    const text = (event.target as HTMLInputElement).value.trim();
    if (event.key === "Enter") take(text);
    if (event.key !== "Escape" || untouched(text)) return;
    event.preventDefault();
    begin(event);
  };
  // A phone's keys for numbers have no minus sign.
  return html`<input
    type="text"
    class="number"
    inputmode=${min < 0 ? "text" : "decimal"}
    autocomplete="off"
    aria-label="Type ${label}"
    .value=${shown}
    ?disabled=${disabled}
    @focus=${begin}
    @blur=${leave}
    @keydown=${key}
  />`;
}

function track(
  { stops, show }: Slider,
  { name, label, value, disabled, slide }: SliderState,
): TemplateResult {
  const stop = nearestStop(stops, value);
  const move = ({ target }: Event): void => {
    const to = (target as HTMLInputElement).valueAsNumber;
    // A tap on the thumb must not round a typed value to its stop.
    if (to !== stop || stops[to] === value) slide(stops[to]);
  };
  return html`<input
    type="range"
    name=${name}
    min="0"
    max=${stops.length - 1}
    .value=${live(String(stop))}
    aria-label=${label}
    aria-valuetext=${show(value)}
    ?disabled=${disabled}
    @input=${move}
  />`;
}

export function slider(control: Slider, state: SliderState): TemplateResult {
  return html`<div
    class="slider ${state.disabled ? "off" : ""}"
    aria-disabled=${state.disabled || nothing}
  >
    <span class="name" aria-hidden="true">${withSymbol(state.label)}</span>
    <span class="value-box" data-shown=${control.show(state.value)}
      >${state.typing ? numberField(control, state, state.typing) : nothing}</span
    >${control.track ? track(control, state) : nothing}
  </div>`;
}
