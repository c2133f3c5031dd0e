import { render } from "lit-html";
import { type Figure, resultOf, wordsOf } from "../figure/figure.ts";
import { attributeName, readValues, writeValues, type AnyValues } from "../figure/params.ts";
import { drawAhead, stirred } from "./ahead.ts";
import { Subscription, innerWidthOf, watch } from "./watch.ts";
import { Fold } from "./fold.ts";
import { Intake } from "./intake.ts";
import { KeptWork, type Piece, type Work } from "./kept-work.ts";
import { Menu } from "./menu.ts";
import { Computation, type Shown, type Status } from "./computation.ts";
import { Overlay } from "./overlay.ts";
import { Player } from "./player.ts";
import { Presenter } from "./presenter.ts";
import { openRoot } from "./root.ts";
import { Sharing } from "./sharing.ts";
import { shell } from "./shell.ts";
import { Stage } from "./stage.ts";
import { transportOf } from "./transport.ts";
import { Typing } from "./typing.ts";

/** Who changed the settings. An example is whatever the reader did not set by hand. */
type Cause = "reader" | "example" | "other";

/** The custom element behind every figure. Its attributes are the only copy of its settings. */
export class FigureElement extends HTMLElement {
  readonly #figure: Figure;
  readonly #kept: KeptWork;
  readonly #fold: Fold;
  readonly #typing: Typing;
  readonly #intake: Intake;
  readonly #subscription: Subscription;
  readonly #stage: Stage;
  readonly #overlay: Overlay;
  readonly #player: Player;
  readonly #sharing: Sharing;
  readonly #menu: Menu;
  readonly #presenter: Presenter;
  #computation: Computation;
  #opening: AnyValues | undefined;
  #notices: string[] = [];
  #announced: Shown | undefined;
  /** Whether the last change of settings was the reader's, not the page's. */
  #edited = false;
  /** Whether the reader, not a link, chose between the examples and their own input. */
  #choseInput = false;
  #runAsked = true;
  #writing = false;
  #readQueued = false;
  #frame: number | undefined;
  #leave: (() => void)[] = [];

  constructor(figure: Figure, home: string) {
    super();
    const redraw = this.#redraw;
    const values = (): AnyValues => this.#computation.values;
    const changed = (): void => this.#stateChanged();
    const drawing = (): SVGSVGElement | undefined => this.#freshDrawing();
    const current = (): Computation => this.#computation;
    this.#figure = figure;
    this.#kept = new KeptWork(figure);
    this.#fold = new Fold(figure);
    this.#typing = new Typing(figure, { values, edit: this.#edit, redraw });
    this.#computation = new Computation(figure, changed);
    this.#intake = new Intake(figure, { values, edit: this.#edit, changed });
    this.#subscription = new Subscription(figure, this.#inputChanged);
    this.#stage = new Stage(figure);
    this.#overlay = new Overlay(figure, values, this.#edit, redraw);
    this.#sharing = new Sharing({
      element: this,
      figure,
      get computation(): Computation {
        return current();
      },
      home,
      drawing,
    });
    this.#menu = new Menu(this.#sharing, () => this.#reset(), redraw);
    this.#presenter = new Presenter(this, redraw);
    this.#player = new Player(figure, {
      values,
      isReady: () => this.status === "ready" && this.#computation.visible,
      edit: this.#edit,
      advance: (changes) => void this.#apply(changes, "other"),
    });
    this.#intake.watchDrops(this);
  }

  get status(): Status {
    if (this.#intake.busy) return "computing";
    const { status } = this.#computation;
    return this.#stage.error !== undefined && status === "ready" ? "error" : status;
  }

  /** The figure's documented fields for what is on screen, or null before the first result. */
  get result(): Record<string, unknown> | null {
    const { shown } = this.#computation;
    if (!shown) return null;
    return structuredClone(resultOf(this.#figure, shown.data, shown.values));
  }

  /** For the article, which keeps it through a reload. It is not part of the public surface. */
  get readersWork(): Work {
    return this.#kept.stored;
  }

  set readersWork(work: Work) {
    if (this.#readQueued) this.#read();
    this.#kept.stored = work;
    this.#renderSoon();
  }

  toSVG(): string {
    return this.#sharing.svg();
  }

  toCSV(): string {
    return this.#sharing.csv();
  }

  async toPNG(): Promise<Blob> {
    return await this.#sharing.png();
  }

  connectedCallback(): void {
    this.#read();
    this.#intake.channel.addEventListener("input", this.#inputChanged);
    this.#leave = [
      watch(this, {
        visible: (visible) => {
          this.#computation.setVisible(visible);
          if (!this.shadowRoot) this.#render();
        },
        width: (width, urgent) => {
          // A hidden figure has no width, and keeps its drawing.
          if (width === 0 || width === this.#stage.width) return;
          this.#stage.width = width;
          if (urgent) this.#render();
          else this.#renderSoon();
        },
      }),
      drawAhead({
        busy: () => this.status === "computing",
        behind: () => this.#computation.behind && this.#wouldPrintWrongly(),
        catchUp: () => this.#computation.catchUp(),
      }),
    ];
    // A prerendered figure already holds its place, so it need not add to the page's first task.
    if (this.#inArticle) setTimeout(() => this.#render());
    else this.#render();
  }

  disconnectedCallback(): void {
    for (const leave of this.#leave) leave();
    this.#intake.channel.removeEventListener("input", this.#inputChanged);
    this.#presenter.end();
    this.#subscription.stop();
    this.#intake.stop();
    this.#player.stop();
    this.#computation.suspend();
    this.#kept.suspend();
  }

  /** Setting an attribute to the value that it has still counts: it may stop Play or undo Reset. */
  attributeChangedCallback(name: string, before: string | null, now: string | null): void {
    if (!this.#opening || this.#writing) return;
    const { play, input } = this.#figure;
    const stops = this.#player.playing && name === attributeName(play?.param ?? "");
    if (stops) this.#player.stop();
    if (name === "run") this.#runAsked = true;
    if (name === attributeName(input?.param ?? "") && before !== now) this.#choseInput = false;
    if (before !== now && this.#computation.visible) this.setAttribute("status", "computing");
    if (this.#readQueued || (before === now && !stops && name !== "run")) return;
    // Several attributes set together cost one computation.
    this.#readQueued = true;
    queueMicrotask(() => {
      if (!this.#readQueued) return;
      this.#edited = false;
      this.#fold.revealed = [];
      this.#intake.dismiss();
      this.#read("example");
    });
  }

  get #inArticle(): boolean {
    return this.hasAttribute("data-article");
  }

  #wouldPrintWrongly(): boolean {
    const asOpened = JSON.stringify(this.#computation.values) === JSON.stringify(this.#opening);
    if (this.#stage.hasWholePoster && asOpened) return false;
    // The second test finds closed folds, whose contents keep their size.
    return this.clientWidth > 0 && (this.checkVisibility?.() ?? true);
  }

  readonly #inputChanged = (): void => {
    if (!this.#writing) this.#read();
  };

  #read(cause: Cause = this.#readQueued ? "example" : "other"): void {
    this.#readQueued = false;
    if (cause !== "other") this.#typing.refusal = undefined;
    const { values, notices } = readValues(this.#figure, (name) => this.getAttribute(name));
    const autorun = !["false", null].includes(this.getAttribute("autorun"));
    const first = this.#opening === undefined;
    const runAsked = this.#runAsked;
    this.#runAsked = false;
    this.#opening ??= values;
    this.#notices = notices;
    this.#fold.reveal(values, false);
    const [now, kept] = [this.#computation, this.#kept];
    const update = { values, input: this.#intake.inputFor(values), autorun, runAsked };
    if (cause === "example") this.#computation = kept.makeWay(now, update, this.#opening);
    if (cause === "reader") this.#computation = kept.spareRun(now, update);
    this.#computation.update(update);
    const still = matchMedia("(prefers-reduced-motion: reduce)").matches;
    if (first && autorun && this.#figure.play && !still) this.#player.start();
  }

  /** Does the element's own writing, which must not be taken for the page's. */
  #write(work: () => void): void {
    this.#writing = true;
    work();
    this.#writing = false;
  }

  /** Makes changes, already within the limits so that they need no notice. Gives whether any moved. */
  #apply(changes: AnyValues, cause: Cause): boolean {
    if (this.#readQueued) this.#read();
    const before = writeValues(this.#figure, this.#computation.values);
    const asked = { ...before, ...writeValues(this.#figure, changes) };
    const after = writeValues(this.#figure, readValues(this.#figure, (name) => asked[name]).values);
    const moved = Object.keys(after).filter((name) => after[name] !== before[name]);
    this.#write(() => {
      for (const name of this.#notices.length > 0 ? Object.keys(after) : moved)
        this.setAttribute(name, after[name] ?? "");
    });
    this.#runAsked = "run" in changes;
    this.#read(cause);
    return moved.length > 0;
  }

  /** The reader's edit: of settings, and of their input if there is something to `send`. */
  readonly #edit = (changes: AnyValues, send?: () => void, cause: Cause = "reader"): void => {
    this.#edited = true;
    if (cause === "reader") this.#kept.edited(changes);
    this.#choseInput ||= (this.#figure.input?.param ?? "") in changes;
    this.#intake.dismiss();
    if (send) this.#write(send);
    if (this.#apply(changes, cause) || send) this.#dispatch("change");
  };

  readonly #showExample = (values: AnyValues): void => this.#edit(values, undefined, "example");

  /** The reader's press of a run's or Play's button. */
  readonly #press = (act: () => void): void => {
    this.#edited = true;
    this.#kept.mine ||= this.#figure.run !== undefined;
    act();
    this.#render();
    this.#dispatch("change");
  };

  readonly #bringBack = (piece?: Piece): void => {
    // The pressed button is about to go, and the focus must not go with it.
    this.shadowRoot?.querySelector<HTMLElement>(".opener")?.focus({ preventScroll: true });
    if (piece) {
      const attributes = Object.entries(writeValues(this.#figure, piece.values));
      this.#player.stop();
      this.#computation = this.#kept.bringBack(piece, this.#computation, this.#opening ?? {});
      this.#write(() => attributes.forEach(([name, text]) => this.setAttribute(name, text)));
      this.#runAsked = piece !== this.#computation;
      this.#edited = true;
    }
    this.#read();
    this.#dispatch("change");
  };

  #dispatch(type: "change" | "result"): void {
    this.dispatchEvent(new Event(type, { bubbles: true }));
  }

  #stateChanged(): void {
    const { run } = writeValues(this.#figure, this.#computation.values);
    if (run !== undefined && !this.#runAsked && run !== (this.getAttribute("run") ?? "off"))
      this.#write(() => this.setAttribute("run", run));
    // "ready" means that the result is on screen, so it is drawn now. Partial results wait for a
    // frame.
    const paused = this.#computation.run === "paused" && !this.#computation.behind;
    if (["ready", "error", paused && "waiting"].includes(this.status)) {
      this.#render();
      this.#announce();
    } else {
      this.#reflectStatus();
      if (this.shadowRoot) this.#renderSoon();
    }
    this.#player.wake();
    stirred();
  }

  #announce(): void {
    const { shown } = this.#computation;
    if (!shown || shown === this.#announced || this.status === "error") return;
    this.#announced = shown;
    // Later, so that it follows the `change` that caused it, and a listener may set attributes.
    queueMicrotask(() => this.#dispatch("result"));
  }

  #reflectStatus(): void {
    if (this.getAttribute("status") !== this.status) this.setAttribute("status", this.status);
  }

  readonly #redraw = (): void => this.#render();

  #renderSoon(): void {
    this.#frame ??= requestAnimationFrame(this.#redraw);
  }

  #createRoot(): ShadowRoot {
    const poster = this.querySelector(":scope > .poster");
    if (poster) this.#stage.takePoster(poster);
    return openRoot(this, this.#figure);
  }

  #render(): void {
    if (this.#frame !== undefined) cancelAnimationFrame(this.#frame);
    this.#frame = undefined;
    if (!this.isConnected) return;
    const [computation, intake, stage] = [this.#computation, this.#intake, this.#stage];
    const [presenter, player, redraw] = [this.#presenter, this.#player, this.#redraw];
    // Measuring between a poster's removal and the first render would lay the page out without either.
    if (computation.shown) stage.width ||= innerWidthOf(this);
    const root = this.shadowRoot ?? this.#createRoot();
    this.#subscription.keepUp(computation.visible);
    if (computation.shown) stage.draw(computation.shown, presenter.width);
    const computing = this.status === "computing";
    const enlarge = presenter.offered ? (): void => void presenter.begin() : null;
    const page = shell(this.#figure, {
      data: computation.shown?.data,
      values: computation.values,
      opening: this.#opening ?? computation.values,
      input: intake.channel.value,
      offered: intake.offered,
      computing,
      error: intake.refusal ?? computation.error ?? stage.error,
      set: (changes) => this.#edit(changes),
      // A slide's own states take the place of presets, which might name its answer.
      showExample: presenter.question ? null : this.#showExample,
      typing: this.#typing,
      kept: this.#kept.render(this.#bringBack),
      setInput: intake.set,
      offerInput: intake.offer,
      openFiles: intake.open,
      cancel: () => this.#cancel(),
      restart: computation.stopped ? computation.computeAgain : undefined,
      retry: computation.cutOff ? computation.computeAgain : undefined,
      stage: stage.render(this.#overlay),
      hasPoster: stage.hasPoster,
      failed: computation.error !== undefined && !computation.shown,
      description: stage.description,
      announce: this.#edited && !computing && !player.playing,
      transport: transportOf(this.#figure, { computation, player, edit: this.#press, redraw }),
      fold: this.#fold,
      toggleFolded: () => {
        this.#fold.toggle(computation.values);
        redraw();
      },
      menu: this.#menu.render(enlarge),
      bar: presenter.bar(wordsOf(this.#figure, computation.values).title),
      enlarge,
      progress: intake.busy ? intake.progress : computation.progress,
      dropping: intake.dropping,
      inputNotice: intake.notice(this.#choseInput),
      notices: this.#notices,
      credit: this.#inArticle ? undefined : this.#sharing.link(),
    });
    render(presenter.around(page), root);
    this.#overlay.place(root);
    this.#reflectStatus();
  }

  #cancel(): void {
    if (!this.#intake.busy) return this.#computation.cancel();
    this.#intake.stop();
    this.#stateChanged();
  }

  #freshDrawing(): SVGSVGElement | undefined {
    this.#render();
    if (!this.#stage.hasDrawing || !this.isConnected) return undefined;
    return this.shadowRoot?.querySelector<SVGSVGElement>(".stage > .drawing") ?? undefined;
  }

  #reset(): void {
    this.#player.stop();
    this.#intake.stop();
    this.#fold.revealed = [];
    this.#showExample(this.#opening ?? {});
  }
}
