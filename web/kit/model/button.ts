/** The model's button, and the line beside it that says how things stand. */
import { html, nothing, type TemplateResult } from "lit-html";
import type { Offer } from "../../engine/model/sources/find.ts";
import type { PanelContext } from "../figure/figure.ts";
import { errorMessage } from "../figure/messages.ts";
import { percent, whole } from "../text/format.ts";
import type { ModelState, SharedModel } from "./shared-model.ts";

interface Wording {
  /** The button. Without `press` it waits, and so keeps the focus. */
  label: string;
  press?: "accept" | "cancel" | "remove";
  note: string;
}

/** Rounded up, so that no more arrives than was said. */
function size(bytes: number): string {
  return `${whole(Math.ceil(bytes / 1e6))}\u00a0MB`;
}

/** Only another site's host is named. */
function from({ host }: Offer): string {
  return host === "" || host === location.host ? "" : ` from ${host}`;
}

function offerLabel(offer: Offer, again: boolean): string {
  if (offer.from === "cache") return again ? "Try again" : "Start the model";
  const what = size(offer.bytes) + from(offer);
  if (again) return `Try again (${what})`;
  if (offer.kept > 0) return `Resume (${what})`;
  return from(offer) ? `Download ${what}` : `Download the model (${what})`;
}

function offerNote({ offer, moved, removed }: ModelState & { phase: "offered" }): string {
  if (moved) return "The download’s source or size has changed. Press again to start it.";
  if (removed) return "The model has been removed from this browser.";
  if (offer.from === "cache") return "This browser has kept the model.";
  if (offer.kept > 0) return "This browser has kept part of the model.";
  if (offer.note) return `This site’s copy cannot be used. ${offer.note}`;
  return "Then try your own words. They stay on your machine.";
}

function whatIsLeft({ kept, bytes }: Offer): string {
  return kept > 0 ? `What arrived is kept, and ${size(bytes)} are left to download.` : "";
}

function wordingOf(state: ModelState): Wording {
  switch (state.phase) {
    case "unseen":
    case "looking":
      return { label: "Download the model", note: "Until it is here, the runs are recorded." };
    case "offered":
      return { label: offerLabel(state.offer, false), press: "accept", note: offerNote(state) };
    case "loading": {
      const { offer } = state;
      const note =
        offer.from === "cache"
          ? "Starting the model that this browser kept."
          : `Downloading ${size(offer.bytes)}${from(offer)}.`;
      return { label: "Cancel", press: "cancel", note };
    }
    case "ready": {
      const { name, unkept } = state.model;
      const running = `${name.replace(/.*\//, "")} is running on your machine`;
      const note = unkept
        ? `${running}, but the next visit must download it again. ${unkept}`
        : `${running}, and is kept for your next visit.`;
      return { label: "Remove the model", press: "remove", note };
    }
    case "removing":
      return { label: "Remove the model", note: "Removing the model." };
    case "failed":
      return {
        label: state.offer ? offerLabel(state.offer, true) : "Try again",
        press: "accept",
        note: state.offer?.bytes ? whatIsLeft(state.offer) : "",
      };
  }
}

type Work = Pick<PanelContext<unknown, unknown, unknown>, "computing" | "cancel" | "restart">;

/** It keeps its place when there is nothing to stop, so that nothing moves and it holds the focus. */
function stopButton({ computing, cancel, restart }: Work): TemplateResult {
  const act = computing ? cancel : restart;
  const click = ({ detail }: MouseEvent): void => {
    if (detail < 2) act?.();
  };
  return html`<button type="button" class="action stop" aria-disabled=${!act} @click=${click}>
    ${restart ? "Run again" : "Stop"}
  </button>`;
}

export function modelButton(shared: SharedModel, work?: Work): TemplateResult {
  const { state } = shared;
  const { label, press, note } = wordingOf(state);
  const live = state.phase === "ready" ? work : undefined;
  // One button changes its job, so the second click of a double click must not undo the first.
  const click = ({ detail }: MouseEvent): void => {
    if (press && detail < 2) shared[press]();
  };
  const idle = state.phase === "offered" || state.phase === "failed";
  const stored = idle && state.offer && (state.offer.kept > 0 || state.offer.from === "cache");
  const discard = ({ target }: Event): void => {
    ((target as Element).previousElementSibling as HTMLElement).focus();
    shared.remove();
  };
  return html`<div class="model" data-phase=${state.phase}>
    ${live ? stopButton(live) : nothing}
    <div class="buttons">
      <button
        type="button"
        class="action ${press === "accept" ? "get" : ""}"
        aria-disabled=${!press}
        @click=${click}
      >
        ${label}
      </button>
      ${stored ? html`<button type="button" class="quiet" @click=${discard}>Remove</button>` : nothing}
      ${
        state.phase === "loading"
          ? html`<progress aria-label="Loading the model" value=${state.share}></progress
              ><span aria-hidden="true">${percent(state.share)}</span>`
          : nothing
      }
    </div>
    <p class="muted" role="status">
      ${live?.restart ? "Stopped. The picture is not that of a whole run." : note}
    </p>
    ${errorMessage(state.phase === "failed" ? state.reason : undefined)}
  </div>`;
}

/** The panel's height is only its least, so that no message is ever cut off. */
export const BUTTON_STYLES = `
.fixed:has(.model) { display: grid; grid-template-columns: minmax(0, 1fr);
  > * { grid-area: 1 / 1; } .fill { position: static; overflow: visible; } }
.model { display: flex; flex-wrap: wrap; align-items: center; gap: 4px 14px;
  .buttons { display: flex; flex: 0 1 auto; align-items: center; gap: 8px; }
  &[data-phase=loading] .buttons { flex-basis: 340px; }
  .action { white-space: normal; }
  .get { border-color: var(--accent); background: color-mix(in srgb, var(--accent) 16%, transparent); }
  &[data-phase=ready] .buttons { order: 1; }
  .stop { min-width: 88px; }
  &[data-phase=ready] .buttons .action { padding: 0; border: 0; color: var(--muted); font-size: 13px; text-decoration: underline var(--rule); text-underline-offset: 3px; }
  [aria-disabled=true] { color: var(--muted); cursor: default; }
  p { flex: 1 1 170px; margin: 0; font-size: 13px; line-height: 17px; }
  p:empty { position: absolute; }
  span { min-width: 2.6em; text-align: right; }
  progress { position: static; flex: 1; height: 4px; border-radius: 2px; overflow: hidden; background: var(--faint); animation: none; }
  progress::-webkit-progress-value { background: var(--accent); }
  progress::-moz-progress-bar { background: var(--accent); }
  @media print { display: none; }
}`;
