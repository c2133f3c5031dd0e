/** The one language model of a page: finding it, downloading it when asked, and removing it. */
import type { LanguageModel } from "../../engine/model/language-model.ts";
import type { Loader, LoadWatch } from "../../engine/model/receiver.ts";
import type { Offer } from "../../engine/model/sources/find.ts";
import type { Shared, Source } from "../figure/figure.ts";
import type { AnyValues } from "../figure/params.ts";
import { reasonOf } from "../text/words.ts";
import type { Refusal } from "./answer.ts";
import { MODELS, RECORDED_MODEL, USUAL, type ModelId } from "./recorded-models.ts";

export interface ModelSupply {
  find(signal: AbortSignal): Promise<Offer>;
  start(load: Loader, watch: LoadWatch): Promise<LanguageModel>;
  forget(): Promise<void>;
}

export type ModelState =
  | { phase: "unseen" | "looking" | "removing" }
  /** `moved`: the reader pressed, but the offer was no longer the one that they had seen. */
  | { phase: "offered"; offer: Offer; moved?: boolean; removed?: boolean }
  | { phase: "loading"; offer: Offer; share: number }
  | { phase: "ready"; model: LanguageModel }
  /** Without an offer, trying again only looks for one. */
  | { phase: "failed"; reason: string; offer: Offer | undefined };

/** Whether a press on a button that described `said` allows `offer`. */
function allows(said: Offer, offer: Offer): boolean {
  return offer.from === "cache" || (offer.host === said.host && offer.bytes <= said.bytes);
}

export class SharedModel implements Shared {
  state: ModelState = { phase: "unseen" };
  readonly stopped: Refusal = {
    source: "none",
    problem: "Stopped before there was a result",
    remedy: "Run it again, or change what it is asked.",
  };
  readonly #supply: ModelSupply;
  readonly #followers = new Set<() => void>();
  #task = new AbortController();

  constructor(supply: ModelSupply) {
    this.#supply = supply;
  }

  /** The model, once it can answer. */
  get current(): LanguageModel | undefined {
    return this.state.phase === "ready" ? this.state.model : undefined;
  }

  /** The live model's name, without its owner, unless it is the recorded one. */
  get otherName(): string | undefined {
    const name = this.current?.name.replace(/.*\//, "");
    return name === RECORDED_MODEL ? undefined : name;
  }

  /** The model that gave a result. A recording keeps its own, whichever is live. */
  #nameOf(data: unknown, { model = USUAL }: AnyValues): string {
    const recorded = (data as { source: string } | undefined)?.source === "recorded";
    const live = model === USUAL && !recorded ? this.otherName : undefined;
    return live ?? MODELS[model as ModelId].name;
  }

  source(data: unknown, values: AnyValues): Source | undefined {
    const { source } = data as { source: string };
    return source === "none"
      ? undefined
      : ["Model", `${this.#nameOf(data, values)}, ${source} run`];
  }

  reword(caption: string, data: unknown, values: AnyValues): string {
    return caption.replace(RECORDED_MODEL, () => this.#nameOf(data, values));
  }

  follow(changed: () => void): () => void {
    // Each listener is wrapped, since one function may subscribe twice.
    const follower = (): void => changed();
    this.#followers.add(follower);
    return () => this.#followers.delete(follower);
  }

  /** Only a model that this browser has kept starts without a press. */
  seen(): void {
    if (this.state.phase === "unseen") this.#look({ start: true });
  }

  /** Takes up the offer on show. */
  accept(): void {
    const said = "offer" in this.state ? this.state.offer : undefined;
    if (!said) return this.#look({ start: true });
    this.#begin({ phase: "loading", offer: said, share: 0 }, async (signal) => {
      // The site may have got the model since the button was drawn, or lost it.
      const offer = await this.#supply.find(signal);
      if (allows(said, offer)) return await this.#load(offer, signal);
      // The hub's larger download is no answer to a site that is out of reach for now.
      if (offer.siteIsDown && said.from === "site")
        return { phase: "failed", reason: offer.note ?? "", offer: said };
      return { phase: "offered", offer, moved: true };
    });
  }

  /** Stops a download. What has arrived is kept. */
  cancel(): void {
    if (this.state.phase === "loading") this.#look({ start: false });
  }

  /** Frees the model's memory, and empties the browser's cache of it. */
  remove(): void {
    const model = this.current;
    this.#begin({ phase: "removing" }, async (signal) => {
      model?.close();
      await this.#supply.forget();
      return { phase: "offered", offer: await this.#supply.find(signal), removed: true };
    });
  }

  #look({ start }: { start: boolean }): void {
    this.#begin({ phase: "looking" }, async (signal) => {
      const offer = await this.#supply.find(signal);
      if (start && offer.from === "cache") return await this.#load(offer, signal);
      return { phase: "offered", offer };
    });
  }

  async #load(offer: Offer, signal: AbortSignal): Promise<ModelState> {
    let shown: number | undefined;
    const report = (exact: number): void => {
      // Every figure redraws, so only whole percents are told.
      const share = Math.floor(100 * exact) / 100;
      // The loader runs again after a crash, when the model is already on show.
      if (share === shown || signal.aborted || this.current) return;
      this.#set({ phase: "loading", offer, share: (shown = share) });
    };
    signal.throwIfAborted();
    report(0);
    try {
      const onProgress: LoadWatch["onProgress"] = ({ loaded, total }) => report(loaded / total);
      return {
        phase: "ready",
        model: await this.#supply.start(this.#once(offer.load), { signal, onProgress }),
      };
    } catch (error) {
      signal.throwIfAborted();
      const rest = await this.#supply.find(signal).catch(() => offer);
      // A site that has just dropped a download may not answer. That must not switch the offer to
      // the hub.
      const lost = offer.from === "site" && rest.from === "hub";
      return { phase: "failed", reason: reasonOf(error), offer: lost ? offer : rest };
    }
  }

  /** A press allows one download. After a crash, the model comes from the cache or is offered again. */
  #once(load: Loader): Loader {
    let used = false;
    return async (receiver, watch) => {
      if (!used) {
        used = true;
        return await load(receiver, watch);
      }
      const { signal } = this.#task;
      const offer = await this.#supply.find(signal);
      if (offer.from === "cache") return await offer.load(receiver, watch);
      signal.throwIfAborted();
      const reason = "The model crashed, perhaps for lack of memory, and must be downloaded again.";
      this.current?.close();
      this.#set({ phase: "failed", reason, offer });
      throw new Error(reason);
    };
  }

  /**
   * Replaces whatever is under way. The state that `work` gives is used only if it has not been
   * replaced in turn.
   */
  #begin(state: ModelState, work: (signal: AbortSignal) => Promise<ModelState>): void {
    this.#task.abort();
    const { signal } = (this.#task = new AbortController());
    this.#set(state);
    void work(signal)
      .catch((error: unknown): ModelState => ({
        phase: "failed",
        reason: reasonOf(error),
        offer: undefined,
      }))
      .then((next) => {
        if (!signal.aborted) this.#set(next);
        else if (next.phase === "ready") next.model.close();
      });
  }

  #set(state: ModelState): void {
    this.state = state;
    // Later, since a figure may cause a change while it is being drawn.
    queueMicrotask(() => this.#followers.forEach((follower) => follower()));
  }
}
