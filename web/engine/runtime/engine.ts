import type { Bindings } from "#generated/bindings.ts";

/** A module's functions, as its generated `Bindings` lists them. */
export type Callable<Table> = Record<keyof Table, { args: object; result: unknown }>;

/** Refuses fields that `Wanted` lacks, or a misspelt option would quietly take its default. */
type Exactly<Given, Wanted> = Given extends ArrayBufferView | readonly unknown[]
  ? Given
  : Given extends object
    ? {
        [Key in keyof Given]: Key extends keyof NonNullable<Wanted>
          ? Exactly<Given[Key], NonNullable<Wanted>[Key]>
          : never;
      }
    : Given;

export interface CallOptions {
  /** Marks a call that cannot be sliced: aborting replaces its worker. */
  long?: boolean;
}

/** One job's view of a shared pool. Calls reject once `signal` aborts. */
export interface Engine<Table extends Callable<Table> = Bindings> {
  readonly signal: AbortSignal;
  /** How many slices are worth having in flight. */
  readonly workers: number;
  /** Runs a function that cpp/bindings exposes. Bad input rejects with a RangeError. */
  call<Name extends keyof Table & string, Args extends Table[Name]["args"]>(
    name: Name,
    args: Args & NoInfer<Exactly<Args, Table[Name]["args"]>>,
    options?: CallOptions,
  ): Promise<Table[Name]["result"]>;
}
