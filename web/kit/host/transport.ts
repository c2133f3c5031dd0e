/** The buttons that run, play, pause and reset a figure. */
import { html, nothing, type TemplateResult } from "lit-html";
import type { Figure } from "../figure/figure.ts";
import type { Computation } from "./computation.ts";
import type { Player } from "./player.ts";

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

interface Owner {
  computation: Computation;
  player: Player;
  /** Makes an act one edit by the reader. */
  edit: (act: () => void) => void;
  redraw: () => void;
}

export function transportOf({ run, play }: Figure, owner: Owner): Transport | undefined {
  const { computation, player, edit, redraw } = owner;
  if (run) {
    return {
      label: computation.run === "paused" ? "Resume" : run.label,
      going: computation.run === "running",
      disabled: !computation.canRun,
      toggle: () => edit(() => computation.toggleRun()),
      reset: () => edit(() => computation.resetRun()),
    };
  }
  if (!play) return undefined;
  const toggle = (): void => {
    // Play's own steps do not count as the reader's edits, but pausing on one does.
    if (player.playing) return edit(() => player.stop());
    player.start();
    redraw();
  };
  return {
    label: "Play",
    going: player.playing,
    disabled: false,
    toggle,
    step: () => player.step(),
    reset: () => player.rewind(),
  };
}
