/** The reader's words and runs, set aside when an example takes their place. */
import { html, nothing } from "lit-html";
import type { Figure } from "../figure/figure.ts";
import { readValues, writeValues, type AnyValues } from "../figure/params.ts";
import { shorten } from "../text/format.ts";
import type { Computation, Update } from "./computation.ts";

/** What a page may store, so that the work outlasts a reload. */
export interface Work {
  /** Whether the words and the run on show are the reader's, not an example's. */
  mine: boolean;
  /** The attributes of each piece that is set aside, latest first. */
  kept: Record<string, string>[];
}

/** A live piece still has its result, and its run goes on. One that was stored has only settings. */
export type Piece = Computation | { values: AnyValues };

export class KeptWork {
  mine = false;
  readonly #figure: Figure;
  readonly #texts: string[];
  #pieces: Piece[] = [];

  constructor(figure: Figure) {
    const { params } = figure;
    this.#figure = figure;
    this.#texts = Object.keys(params).filter((name) => params[name].control.kind === "text");
  }

  get stored(): Work {
    const kept = this.#pieces.map(({ values }) => writeValues(this.#figure, values));
    return { mine: this.mine, kept };
  }

  /** Adds to what is kept already. */
  set stored({ mine, kept }: Work) {
    this.mine = mine;
    const read = (one: Work["kept"][0]): Piece => readValues(this.#figure, (name) => one[name]);
    const fresh = kept
      .map(read)
      .filter((one) => !this.#pieces.some((other) => this.#alike(one, other)));
    this.#pieces.push(...fresh);
  }

  /** Hears of the reader's own changes. */
  edited(changes: AnyValues): void {
    this.mine ||= this.#texts.some((name) => name in changes);
  }

  /** Gives the computation that is to take an example: `now`, unless that would lose work. */
  makeWay(now: Computation, example: Update, opening: AnyValues): Computation {
    this.mine &&= this.#holdsWork(now, opening);
    const reworded = this.#texts.some((name) => now.values[name] !== example.values[name]);
    if (!this.mine || !(reworded || now.losesRun(example))) return now;
    this.mine = false;
    return this.#keep(now);
  }

  /** Even the reader's own change keeps a run that they paused, or one that takes minutes. */
  spareRun(now: Computation, edit: Update): Computation {
    const dear = this.#figure.shared !== undefined || now.run === "paused";
    return dear && this.mine && now.losesRun(edit) ? this.#keep(now) : now;
  }

  /** Gives the computation that is to show `piece`. Work that is on show now is kept in its turn. */
  bringBack(piece: Piece, now: Computation, opening: AnyValues): Computation {
    this.#pieces = this.#pieces.filter((other) => other !== piece);
    const next = this.mine && this.#holdsWork(now, opening) ? this.#keep(now) : now;
    this.mine = true;
    return "takeOver" in piece ? piece.takeOver(next) : next;
  }

  /** Stops the runs. They start again if they are brought back. */
  suspend(pieces = this.#pieces): void {
    for (const piece of pieces) if ("suspend" in piece) piece.suspend();
  }

  /** `chosen` hears of the piece to bring back, or of none when all were forgotten. */
  render(chosen: (piece?: Piece) => void): unknown {
    if (this.#pieces.length === 0) return nothing;
    const forget = (): void => {
      this.suspend(this.#pieces.splice(0));
      chosen();
    };
    const button = (piece: Piece): unknown =>
      html`<button type="button" class="action" @click=${(): void => chosen(piece)}>
        <span>Back to ${this.#label(piece)}</span>
      </button>`;
    return html`<div class="kept" role="group" aria-label="Your work, set aside">
      ${this.#pieces.map(button)}
      <button type="button" class="quiet" @click=${forget}>Discard</button>
    </div>`;
  }

  #holdsWork({ values, run }: Computation, opening: AnyValues): boolean {
    const presets = (this.#figure.presets ?? []).map((one) => ({ ...opening, ...one.values }));
    const hasWordsOf = (example: AnyValues): boolean =>
      this.#texts.every((name) => example[name] === values[name]);
    return (run !== "idle" && run !== "reset") || ![opening, ...presets].some(hasWordsOf);
  }

  #alike(one: Piece, other: Piece): boolean {
    return JSON.stringify(one.values) === JSON.stringify(other.values);
  }

  #keep(now: Computation): Computation {
    const repeats = this.#pieces.filter((other) => this.#alike(now, other));
    this.suspend(repeats);
    this.#pieces = [now, ...this.#pieces.filter((other) => !repeats.includes(other))];
    return now.stepAside();
  }

  /** A figure's first text is its sentence, in which {} stands for the subject. */
  #name({ values }: Piece): string {
    const { run = "off", subject, answer = "" } = values as Record<string, string | undefined>;
    if (run !== "off" && run !== "reset") return "your run";
    const sentence = String(values[this.#texts[0]]).replaceAll("{}", () => subject || "{}");
    const words = `${sentence.trim()} ${answer}`.trim();
    return words ? `your “${shorten(words, 60)}”` : "your work";
  }

  /** Pieces of one name are numbered, from the earliest. */
  #label(piece: Piece): string {
    const name = this.#name(piece);
    const namesakes = this.#pieces.filter((other) => this.#name(other) === name);
    return namesakes.length > 1 ? `${name} ${namesakes.length - namesakes.indexOf(piece)}` : name;
  }
}
