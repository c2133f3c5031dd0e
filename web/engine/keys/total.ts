import type { Engine } from "../runtime/engine.ts";

/** Parts wait until they hold this many numbers, so that few calls carry the total to and fro. */
const WAITING_NUMBERS = 2 ** 21;

/** The sum of what the slices of a pass found. The engine adds them, in the order given. */
export class Total {
  readonly #engine: Engine;
  #parts: Float64Array[] = [];

  constructor(engine: Engine) {
    this.#engine = engine;
  }

  async add(part: Float64Array): Promise<void> {
    if (this.#parts.push(part) * part.length >= WAITING_NUMBERS) await this.soFar();
  }

  async soFar(): Promise<Float64Array> {
    if (this.#parts.length !== 1) {
      this.#parts = [await this.#engine.call("addUp", { parts: this.#parts })];
    }
    return this.#parts[0];
  }
}
