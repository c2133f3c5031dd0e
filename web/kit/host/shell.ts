import { html, nothing, type TemplateResult } from "lit-html";
import { heightsOf } from "../figure/drawing.ts";
import { wordsOf, type Figure, type Heights, type PanelContext } from "../figure/figure.ts";
import { errorMessage, notice } from "../figure/messages.ts";
import type { AnyValues } from "../figure/params.ts";
import { arranged, controls, fields, presets, type ControlState } from "./controls.ts";
import { hiddenChanges, type Fold } from "./fold.ts";
import { transport, type Transport } from "./transport.ts";

export interface ShellState extends PanelContext<AnyValues, unknown, unknown>, ControlState {
  /** Takes a preset. Null where there should be none. */
  showExample?: ((values: AnyValues) => void) | null;
  /** The way back to work that an example replaced. */
  kept?: unknown;
  /** The drawing and whatever lies over it. */
  stage: unknown;
  /** Whether `stage` holds the prerendered drawings, which outlast a failure. */
  hasPoster?: boolean;
  /** Whether there is no result because computing it failed. */
  failed?: boolean;
  /** Computes again, after a file failed to come. */
  retry?: (() => void) | undefined;
  description: string;
  transport: Transport | undefined;
  fold?: Fold;
  toggleFolded?: () => void;
  menu?: unknown;
  /** Heads the figure while it has the whole screen. */
  bar?: unknown;
  /** Gives it the whole screen. Null where it cannot have that. */
  enlarge?: (() => void) | null;
  progress?: number | undefined;
  notices?: readonly string[];
  dropping?: boolean;
  inputNotice?: string | undefined;
  /** Whether to read each new description aloud. */
  announce?: boolean;
  /** The article's address, for a figure that carries its own caption. */
  credit?: string | undefined;
}

/** Holds a height open. It is an SVG attribute because a strict policy drops inline styles. */
function strut({ wide, narrow }: Heights): TemplateResult {
  return html`<svg class="strut wide" height=${wide} aria-hidden="true"></svg
    ><svg class="strut narrow" height=${narrow} aria-hidden="true"></svg>`;
}

function panel(figure: Figure, state: ShellState, place: "above" | "below"): unknown {
  if (figure.panel?.place !== place) return nothing;
  const { height } = figure.panel;
  const content = figure.panel.render(state);
  if (!height) return html`<div class="panel">${content}</div>`;
  return html`<div class="panel fixed">
    ${strut(height)}
    <div class="fill">${content}</div>
  </div>`;
}

/** Everything around the drawing. The build and the live element share it, so their heights agree. */
export function shell(figure: Figure, state: ShellState): TemplateResult {
  const { values, set, showExample = set, credit, failed = false } = state;
  const folded = controls(figure, state, true);
  const { open: unfolded = false, revealed = hiddenChanges(figure, values) } = state.fold ?? {};
  // Each keeps its place in the list, so that a slider is not replaced in the middle of a drag.
  const inView = new Map(
    [...folded].map(([name, one]) => [name, unfolded || revealed.includes(name) ? one : nothing]),
  );
  return html`<div
    class="mm mm-${figure.name}"
    role="group"
    aria-label=${wordsOf(figure, values).title}
    lang="en"
    data-show=${values.show ?? nothing}
    ?data-dropping=${state.dropping}
  >
    ${state.bar ?? nothing} ${notice(state.inputNotice)}
    <div class="before">${fields(figure, state)} ${panel(figure, state, "above")}</div>
    <div class="stage" ?hidden=${failed && !state.hasPoster}>
      ${strut(heightsOf(figure, values))}
      ${state.stage ?? html`<p class="undrawn">This figure was printed before it had been drawn. Print again in a moment.</p>`}
      ${state.progress === undefined ? nothing : html`<progress aria-label="Progress" value=${state.progress}></progress>`}
    </div>
    <p class="description" aria-live=${state.announce ? "polite" : "off"}>${state.description}</p>
    ${figure.panel?.showsErrors ? nothing : errorMessage(state.error)}
    ${state.retry ? html`<button type="button" class="action retry" @click=${state.retry}>Try again</button>` : nothing}
    ${failed ? html`<slot></slot>` : nothing}
    <div class="after">
      <div class="controls">
        <div class="cells">
          ${state.transport ? transport(state.transport) : nothing}
          ${showExample ? presets(figure, values, showExample) : nothing}
          ${arranged(figure, controls(figure, state, false))}
        </div>
        <div class="extras">
          ${folded.size === 0 ? nothing : html`<button type="button" class="quiet more" aria-expanded=${unfolded} @click=${state.toggleFolded}>More</button>`}
          <button
            type="button"
            class="quiet enlarge"
            aria-label="Full screen"
            title="Full screen"
            ?hidden=${state.enlarge === null}
            @click=${state.enlarge}
          >
            <svg viewBox="0 0 20 20" aria-hidden="true">
              <path d="M3 8V3h5M12 3h5v5M17 12v5h-5M8 17H3v-5"></path>
            </svg>
          </button>
          <div class="menu">${state.menu ?? nothing}</div>
        </div>
      </div>
      ${
        [...inView.values()].some((one) => one !== nothing)
          ? html`<div class="controls folded">
              <div class="cells">${arranged(figure, inView)}</div>
            </div>`
          : nothing
      }
      ${errorMessage(state.typing?.refusal)} ${(state.notices ?? []).map(notice)}
      ${state.kept ?? nothing}
    </div>
    ${panel(figure, state, "below")}
    ${
      credit === undefined
        ? nothing
        : html`<p class="caption">
            ${wordsOf(figure, values, state.data).caption} From
            <a href=${credit} target="_blank" rel="noopener">How much can a layer remember?</a>
            (Matrix Memory).
          </p>`
    }
  </div>`;
}
