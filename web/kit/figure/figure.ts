import type { SVGTemplateResult, TemplateResult } from "lit-html";
import type { Engine } from "../../engine/runtime/engine.ts";
import type { Cell, Table } from "../../formats/csv.ts";
import type { Frame } from "./frame.ts";
import type { Params, Values, AnyValues } from "./params.ts";
import { RUN_PARAM } from "./host-params.ts";

/** Heights in pixels for the two layouts. */
export interface Heights {
  wide: number;
  narrow: number;
}

export type { Cell, Table };

/** The choice that shows the reader's own input. */
export const YOURS = "yours";

/** What a reader can give a figure. It never goes in links, and both ends are told so. */
export interface OwnInput<Input = unknown> {
  /** In the plural: "facts". */
  noun: string;
  /** The choice that is `YOURS` while the input is shown. Choosing another keeps the input. */
  param: string;
  /** Makes input of files dropped anywhere on the figure. Throws to refuse them. */
  open(files: File[], current: Input | undefined): Input | Promise<Input>;
  /** Keeps the input in the browser. Figures with the same `key`, which ends in a version, share it. */
  kept?: { key: string; write(input: Input): string; read(text: string): Input };
}

/** Something that all the figures on a page use together, such as the language model. */
export interface Shared {
  /** What results depend on. When it is replaced, figures compute again. */
  readonly current: unknown;
  /** The data for a job that was stopped before its first result, since the last is another's. */
  readonly stopped: unknown;
  /** Tells of every change, until the returned function is called. Figures then redraw. */
  follow(changed: () => void): () => void;
  /** Hears that a figure is in view. */
  seen(): void;
  /** For exports: what of it gave this result. */
  source(data: unknown, values: AnyValues): Source | undefined;
  /** A caption, as it should read over this result. */
  reword(caption: string, data: unknown, values: AnyValues): string;
}

export interface ComputeContext<Input> {
  /** What the reader supplied, while it is chosen. */
  input: Input | undefined;
  /** Whether the figure's `run` button has been pressed. */
  running: boolean;
  /** Whether its reset button was pressed last, for a figure that opens on a finished run. */
  reset: boolean;
  /** Moves the progress bar: a share from 0 to 1. */
  progress: (share: number) => void;
}

export interface PanelContext<V, Data, Input> {
  /** The last good result; undefined until there is one. */
  data: Data | undefined;
  values: V;
  /** What the reader supplied, whether or not it is chosen. */
  input: Input | undefined;
  /** Input that is being tried or, if there is an `error`, was refused. */
  offered: Input | undefined;
  computing: boolean;
  error: string | undefined;
  set: (changes: Partial<V>) => void;
  /** Takes input whatever is wrong with it, as typing must be. */
  setInput: (input: Input | undefined) => void;
  /** Takes input only if it gives a result. Otherwise nothing changes. */
  offerInput: (input: Input) => void;
  /** Offers files, as dropping them does. */
  openFiles: (files: Iterable<File>) => void;
  /** Stops the job and keeps what it has given. */
  cancel: () => void;
  /** After `cancel`, until the next job: starts the stopped one again. */
  restart?: (() => void) | undefined;
}

export interface Words {
  title: string;
  /** One or two plain sentences, shown under the figure when it is embedded. */
  caption: string;
}

/** A label and a name, such as a file's. It takes the place of any setting with that label. */
export type Source = readonly [label: string, name: string];

export interface Figure<P extends Params = Params, Data = unknown, Input = unknown> extends Words {
  /** The element is `<mm-NAME>`. */
  name: string;
  /** Replaces the title or the caption where the settings would make it untrue. */
  wordsFor?(values: Values<P>): Partial<Words> | undefined;
  /** Controls appear in this order. Attributes are these names in kebab case. */
  params: P;
  /** Corrects values that are each valid but not together. */
  constrain?(values: Values<P>): Partial<Values<P>>;
  /** Buttons that set several parameters at once. */
  presets?: readonly { label: string; values: Partial<Values<P>> }[];
  /** Words before those buttons. */
  presetsLabel?: () => string;
  /** Play, step and reset buttons that count a parameter up, a stop `every` so many ms. */
  play?: { param: string; every: number };
  /** Run, pause and reset buttons. `compute` starts again with `running` set. */
  run?: {
    label: string;
    /** Where a result stands in the run, counting up. A link to a paused run holds it. */
    step(data: Data): number;
    /** Slows a run that someone is watching to one result every so many ms. */
    every?: number;
    when?(values: Values<P>): boolean;
  };
  input?: OwnInput<Input>;
  shared?: Shared;
  /** A generator's every value is drawn, so each must be a true partial result. */
  compute(
    engine: Engine,
    values: Values<P>,
    context: ComputeContext<Input>,
  ): Promise<Data> | AsyncIterable<Data>;
  /** Of the drawing. Controls and captions add theirs, which never depends on a result. */
  height: Heights;
  /** Replaces `height` where the settings call for another. */
  heightFor?(values: Values<P>): Heights;
  /** Pure, so that it also runs in Node. `values` are those that `data` was computed for. */
  view(data: Data, values: Values<P>, frame: Frame): SVGTemplateResult;
  /** The text alternative: what the drawing shows now. */
  describe(data: Data, values: Values<P>): string;
  /** The CSV export: all that `view` draws, and no other view's series. Its columns are public. */
  table(data: Data, values: Values<P>): Table;
  /** For exports: the settings that really gave this result, where they are not those asked for. */
  used?(data: Data, values: Values<P>): Partial<Values<P>>;
  /** For exports: which settings change nothing in this drawing, though `when` lets them be set. */
  idle?(data: Data, values: Values<P>, narrow: boolean): { [Name in keyof P]?: boolean };
  /** For exports: the reader's file that the result comes from. */
  source?(data: Data, values: Values<P>): Source | undefined;
  /** The element's `result`. Only the keys of `fields` get through. */
  result(data: Data, values: Values<P>): Record<string, unknown>;
  /** What each field of `result` means. */
  fields: Record<string, string>;
  /** HTML beside the drawing. Give a height if its content depends on the result. */
  panel?: {
    place: "above" | "below";
    height?: Heights;
    /** It shows `error` itself, beside the input that caused it. */
    showsErrors?: boolean;
    render(context: PanelContext<Values<P>, Data, Input>): TemplateResult;
  };
  /** CSS for the panel, nested under the figure's own class. */
  styles?: string;
  /** Further items for the menu. */
  downloads?: readonly {
    label: string;
    extension: string;
    content(data: Data, values: Values<P>): string | Promise<Blob>;
  }[];
}

/** Infers a figure's types. Write `params` and `compute` before what uses them. */
export function defineFigure<P extends Params, Data, Input = never>(
  figure: Figure<P, Data, Input>,
): Figure<P, Data, Input> {
  return figure.run ? { ...figure, params: { ...figure.params, run: RUN_PARAM } } : figure;
}

/** The title and caption that are true of these settings, and of their result if there is one. */
export function wordsOf(figure: Figure, values: AnyValues, data?: unknown): Words {
  const { title, caption } = { ...figure, ...figure.wordsFor?.(values) };
  return { title, caption: figure.shared?.reword(caption, data, values) ?? caption };
}

/** A figure's documented fields, each null if the result lacks it. */
export function resultOf(
  figure: Figure,
  data: unknown,
  values: AnyValues,
): Record<string, unknown> {
  const all = figure.result(data, values);
  return Object.fromEntries(Object.keys(figure.fields).map((name) => [name, all[name] ?? null]));
}
