import type { Bindings } from "#generated/bindings.ts";

export type BindingName = keyof Bindings;
export type ArgsOf<Name extends BindingName> = Bindings[Name]["args"];
export type ResultOf<Name extends BindingName> = Bindings[Name]["result"];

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

/** One job's view of the shared pool. Calls reject once `signal` aborts. */
export interface Engine {
  readonly signal: AbortSignal;
  /** How many slices are worth having in flight. */
  readonly workers: number;
  /** Runs a function that cpp/bindings exposes. Bad input rejects with a RangeError. */
  call<Name extends BindingName, Args extends ArgsOf<Name>>(
    name: Name,
    args: Args & NoInfer<Exactly<Args, ArgsOf<Name>>>,
    options?: CallOptions,
  ): Promise<ResultOf<Name>>;
}
