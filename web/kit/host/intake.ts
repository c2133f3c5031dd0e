import { YOURS, type Figure } from "../figure/figure.ts";
import type { AnyValues } from "../figure/params.ts";
import { InputChannel } from "./inputs.ts";
import { reasonOf } from "../text/words.ts";
import { Job } from "./job.ts";

interface Owner {
  values: () => AnyValues;
  /** Makes `send` and the changes to the settings one edit by the reader. */
  edit: (changes: AnyValues, send: () => void) => void;
  changed: () => void;
}

/**
 * What the reader gives a figure. A file is tried before it is taken, so a refused one changes
 * nothing.
 */
export class Intake {
  readonly channel: InputChannel;
  /** The input that is being tried, or that was refused. */
  offered: unknown;
  refusal: string | undefined;
  progress: number | undefined;
  /** Whether files are being dragged over the figure. */
  dropping = false;
  readonly #figure: Figure;
  readonly #owner: Owner;
  #trial: { job?: Job } | undefined;

  constructor(figure: Figure, owner: Owner) {
    this.#figure = figure;
    this.#owner = owner;
    this.channel = InputChannel.open(figure.input);
  }

  get busy(): boolean {
    return this.#trial !== undefined;
  }

  /** The reader's input, if these values call for it. */
  inputFor(values: AnyValues): unknown {
    return this.#chosen(values) ? this.channel.value : undefined;
  }

  /** What a reader must know about the input on show. `chosenHere` is false if a link chose it. */
  notice(chosenHere: boolean): string | undefined {
    const { input } = this.#figure;
    if (!input || !this.#chosen(this.#owner.values()) || this.busy) return undefined;
    const { noun, kept } = input;
    const { value, restored, unsaved } = this.channel;
    const leftOut = `Links and embed code leave out the sender’s own ${noun}`;
    if (unsaved) return `This browser will not keep your ${noun}. Copy them before you leave.`;
    if (value !== undefined) {
      if (!restored || chosenHere) return undefined;
      return `These are your own ${noun}, kept in this browser. ${leftOut}.`;
    }
    const example = `This is an example, since there are no ${noun} of yours here`;
    if (chosenHere) return `${example}.`;
    return `${example}. ${leftOut}${kept ? "" : ", and leaving or reloading the page closes their file"}.`;
  }

  /** Takes input as it is, and shows it. */
  readonly set = (input: unknown): void => {
    this.stop();
    this.#owner.edit(this.#yours, () => this.channel.send(input));
  };

  /** Takes input only once it has given a first result. */
  readonly offer = (input: unknown): void => {
    const trial = this.#begin(input);
    const values = { ...this.#owner.values(), ...this.#yours };
    trial.job = new Job(
      this.#figure,
      values,
      { input, running: false, reset: false },
      {
        result: () => this.set(input),
        progress: (share) => {
          this.progress = share;
          this.#owner.changed();
        },
        done: () => this.#refuse("It gave no result."),
        failed: (reason) => this.#refuse(reason),
      },
    );
  };

  readonly open = (files: Iterable<File>): void => {
    const given = [...files];
    if (given.length === 0) return;
    const trial = this.#begin(undefined);
    const { input } = this.#figure;
    if (!input) return this.#refuse("This figure takes no files.");
    const read = async (): Promise<unknown> => await input.open(given, this.channel.value);
    read().then(
      (opened) => trial === this.#trial && this.offer(opened),
      (error: unknown) => trial === this.#trial && this.#refuse(reasonOf(error)),
    );
  };

  /** Ends any trial, and forgets any refusal. */
  stop(): void {
    this.#trial?.job?.stop();
    this.#trial = this.offered = this.refusal = this.progress = undefined;
  }

  /** Forgets a refusal, once the reader has moved on. */
  dismiss(): void {
    if (!this.busy) this.stop();
  }

  /** Every figure takes drops, since a browser leaves the page for a file that nothing takes. */
  watchDrops(element: HTMLElement): void {
    const handle = (event: DragEvent): void => {
      if (!event.dataTransfer?.types.includes("Files")) return;
      event.preventDefault();
      const dropping = event.type === "dragover" && this.#figure.input !== undefined;
      const moved = dropping !== this.dropping;
      this.dropping = dropping;
      if (event.type === "drop") this.open(event.dataTransfer.files);
      if (moved) this.#owner.changed();
    };
    for (const type of ["dragover", "dragleave", "drop"] as const)
      element.addEventListener(type, handle);
  }

  get #yours(): AnyValues {
    const { input } = this.#figure;
    return input ? { [input.param]: YOURS } : {};
  }

  #chosen(values: AnyValues): boolean {
    const { input } = this.#figure;
    return input !== undefined && values[input.param] === YOURS;
  }

  #begin(offered: unknown): { job?: Job } {
    this.stop();
    const trial = {};
    this.#trial = trial;
    this.offered = offered;
    this.#owner.changed();
    return trial;
  }

  #refuse(reason: string): void {
    this.#trial = this.progress = undefined;
    this.refusal = reason;
    this.#owner.changed();
  }
}
