import type { Figure } from "../figure/figure.ts";
import { writeValues, type AnyValues } from "../figure/params.ts";
import type { RunSetting } from "../figure/host-params.ts";
import { Job } from "./job.ts";

export type Status = "waiting" | "computing" | "ready" | "error";
export type RunState = "idle" | "reset" | "running" | "paused" | "finished";

/** A result, with the values that it is for. */
export interface Shown {
  data: unknown;
  values: AnyValues;
}

export interface Update {
  values: AnyValues;
  /** What the reader supplied, if these values call for it. */
  input: unknown;
  autorun: boolean;
  /** Whether `values.run` was asked for just now, rather than left from before. */
  runAsked: boolean;
}

interface Plan {
  key: string;
  matters: boolean;
  wanted: RunSetting;
  run: RunSetting;
}

/**
 * A job this young may give its first result before a newer one replaces it. Otherwise a fast drag
 * would never draw.
 */
const PATIENCE_MS = 50;

/** Decides when a figure computes, and holds its last good result. It knows nothing of the DOM. */
export class Computation {
  values: AnyValues = {};
  /** The last good result. */
  shown: Shown | undefined;
  error: string | undefined;
  /** Whether `error` is that a file did not come. */
  cutOff = false;
  progress: number | undefined;
  /** Whether the last job was cancelled. */
  stopped = false;
  readonly #figure: Figure;
  readonly #listener: () => void;
  readonly #waiting: (() => void)[] = [];
  #job: Job | undefined;
  #run: RunSetting = "off";
  /** A run that was asked for before it could start, as by a link opened ahead of the model. */
  #owed: RunSetting = "off";
  /** A run that someone started is paced for the eye. One that a link restores is not. */
  #watched = false;
  /** The step of the job's latest result. */
  #step = -1;
  /** The last result of the last job that ran to its end. */
  #whole: unknown;
  #stale = true;
  #visible = false;
  #ahead = false;
  /** Whether another has taken its place in the figure. */
  #aside = false;
  #autorun = false;
  #key = "";
  #input: unknown;
  #shared: unknown;
  #patience: ReturnType<typeof setTimeout> | undefined;

  constructor(figure: Figure, changed: () => void) {
    this.#figure = figure;
    this.#listener = changed;
  }

  get status(): Status {
    if (this.#stale) return this.#wanted ? "computing" : "waiting";
    if (this.#job) return this.#held ? "waiting" : "computing";
    return this.error === undefined ? "ready" : "error";
  }

  get run(): RunState {
    if (typeof this.#run === "number") return "paused";
    if (this.#run === "on") return this.#stale || this.#job ? "running" : "finished";
    return this.#run === "off" ? "idle" : "reset";
  }

  get visible(): boolean {
    return this.#visible;
  }

  /** Whether the result on show is from a job that has not reached its end. */
  get partial(): boolean {
    return this.shown?.data !== this.#whole;
  }

  /** Whether there is work that waits only because the figure is off screen. */
  get behind(): boolean {
    return this.status === "waiting" && !this.#atPause;
  }

  get canRun(): boolean {
    return this.#canRunWith(this.values);
  }

  /** Takes new settings, input or shared things, and computes again if they matter. */
  update(update: Update): void {
    const { values, input, autorun, runAsked } = update;
    const { key, matters, wanted, run } = this.#plan(update);
    this.values = values;
    this.#key = key;
    this.#input = input;
    this.#shared = this.#figure.shared?.current;
    this.#autorun = autorun;
    this.#owed = (runAsked || wanted === this.#owed) && !this.canRun ? wanted : "off";
    if (matters || run !== this.#run)
      return this.#restart(run, autorun || (this.#watched && !runAsked));
    this.#setRun(run);
    this.#changed();
  }

  /** Whether an update would end the run, or put another in its place. */
  losesRun(update: Update): boolean {
    const { matters, run } = this.#plan(update);
    const hasRun = this.run !== "idle" && this.run !== "reset";
    return hasRun && (run !== this.#run || (matters && update.runAsked));
  }

  /** Goes on as if off screen, and gives a successor that keeps the picture until it has its own. */
  stepAside(): Computation {
    const next = new Computation(this.#figure, this.#listener);
    [next.shown, next.#whole, next.#visible] = [this.shown, this.#whole, this.#visible];
    next.values = this.values;
    if (this.run === "running") [next.#run, next.#watched] = [this.#run, this.#watched];
    this.#aside = true;
    this.#ahead = false;
    this.setVisible(false);
    return next;
  }

  /** Returns to the figure, in place of `other`. */
  takeOver(other: Computation): this {
    other.#aside = true;
    this.setVisible(other.#visible);
    other.suspend();
    this.#aside = false;
    return this;
  }

  /** Resolves once nothing is being computed: the result is whole, paused or has failed. */
  async settled(): Promise<void> {
    while (this.status === "computing") await new Promise<void>((go) => this.#waiting.push(go));
  }

  setVisible(visible: boolean): void {
    this.#visible = visible;
    this.#advance();
  }

  /** Does the work in hand although the figure is off screen. */
  async catchUp(): Promise<void> {
    this.#ahead = true;
    this.#advance();
    await this.settled();
    this.#ahead = false;
  }

  /** Starts, pauses or resumes the figure's long work. */
  toggleRun(): void {
    if (this.run !== "running" && this.run !== "paused") return this.#restart("on", true);
    this.#setRun(this.run === "paused" ? "on" : Math.max(0, this.#step));
    this.#watched = true;
    this.#advance();
  }

  resetRun(): void {
    this.#restart("reset", false);
  }

  cancel(): void {
    const { shared } = this.#figure;
    if (shared && (this.#stale || this.#job?.hasResult === false))
      this.#show(shared.stopped, this.values);
    this.#stopJob();
    this.#stale = false;
    this.stopped = true;
    this.#setRun("off");
    this.#changed();
  }

  readonly computeAgain = (): void => this.#restart("off", false);

  /** Frees the engine when the element leaves the page. Unfinished work restarts if it returns. */
  suspend(): void {
    this.#stale ||= this.#job !== undefined;
    this.#ahead = false;
    this.#stopJob();
    this.setVisible(false);
  }

  get #wanted(): boolean {
    return this.#visible || this.#ahead;
  }

  get #atPause(): boolean {
    return typeof this.#run === "number" && this.#step >= this.#run;
  }

  /** Work that the reader started goes on off screen; the rest waits. */
  get #held(): boolean {
    return this.#atPause || (!this.#wanted && this.#run !== "on");
  }

  #changed(): void {
    if (!this.#aside) this.#listener();
    for (const go of this.#waiting.splice(0)) go();
  }

  #canRunWith(values: AnyValues): boolean {
    const { run } = this.#figure;
    return run !== undefined && (run.when?.(values) ?? true);
  }

  /** What an update would do. `wanted` is the run that it calls for, which may not be possible. */
  #plan({ values, input, autorun, runAsked }: Update): Plan {
    const key = JSON.stringify(writeValues(this.#figure, this.#part(values, false)));
    const moved = key !== this.#key || input !== this.#input;
    const matters = moved || this.#figure.shared?.current !== this.#shared;
    let wanted = this.#run;
    if (runAsked) wanted = (values.run as RunSetting | undefined) ?? "off";
    else if (!moved && this.#owed !== "off") wanted = this.#owed;
    else if (matters && this.run !== "running") wanted = "off";
    if (autorun && wanted === "off" && (matters || !this.#autorun)) wanted = "on";
    return { key, matters, wanted, run: this.#canRunWith(values) ? wanted : "off" };
  }

  #part(values: AnyValues, drawOnly: boolean): AnyValues {
    const { params } = this.#figure;
    return Object.fromEntries(
      Object.entries(values).filter(([name]) => (params[name]?.drawOnly ?? false) === drawOnly),
    );
  }

  /** Draw-only settings may have moved on since `values` were computed for. */
  #show(data: unknown, values: AnyValues): void {
    const now = { ...values, ...this.#part(this.values, true) };
    const { shown } = this;
    if (shown && shown.data === data && JSON.stringify(shown.values) === JSON.stringify(now))
      return;
    this.shown = { data, values: now };
  }

  #setRun(run: RunSetting): void {
    this.#run = run;
    if (this.#figure.run) this.values = { ...this.values, run };
    if (this.shown) this.#show(this.shown.data, this.shown.values);
  }

  #restart(run: RunSetting, watched: boolean): void {
    this.#setRun(run);
    this.#watched = watched;
    this.stopped = false;
    this.#step = -1;
    this.#stale = true;
    this.#advance();
  }

  #stopJob(): void {
    clearTimeout(this.#patience);
    this.#job?.stop();
    this.#job = undefined;
    this.progress = undefined;
  }

  #advance(): void {
    const job = this.#job;
    if (this.#stale) {
      const wait = job && !job.hasResult ? job.startedAt + PATIENCE_MS - performance.now() : 0;
      clearTimeout(this.#patience);
      if (wait > 0) this.#patience = setTimeout(() => this.#advance(), wait);
      else this.#stopJob();
      if (wait <= 0 && this.#wanted) this.#start();
    }
    if (this.#job) {
      this.#job.every = this.#watched && this.#run === "on" ? (this.#figure.run?.every ?? 0) : 0;
      this.#job.hold(this.#held);
    }
    this.#changed();
  }

  #start(): void {
    this.#stale = this.cutOff = false;
    this.#step = -1;
    const { values } = this;
    const running = this.#run !== "off" && this.#run !== "reset";
    const finish = (error: string | undefined): void => {
      this.#job = undefined;
      this.progress = undefined;
      this.error = error;
      if (error === undefined) this.#whole = this.shown?.data;
      if (running && !this.#stale) this.#setRun(error === undefined ? "on" : "off");
      this.#advance();
    };
    const context = { input: this.#input, running, reset: this.#run === "reset" };
    this.#job = new Job(this.#figure, values, context, {
      result: (data) => {
        this.#show(data, values);
        if (!this.#stale) this.#step = this.#figure.run?.step(data) ?? 0;
        this.error = undefined;
        this.#advance();
      },
      progress: (share) => {
        this.progress = share;
        this.#changed();
      },
      done: () => finish(undefined),
      failed: (reason, cutOff) => {
        this.cutOff = cutOff;
        finish(reason);
      },
    });
  }
}
