import type { Bindings } from "#generated/bindings.ts";
import type { State } from "./operation.ts";
import type { Program } from "./program.ts";

/** A module's functions, as its generated `Bindings` lists them. */
export type Callable<Table> = Record<keyof Table, { args: object; result: unknown }>;

/** What the operation that a binding starts will give. */
export type Yielded<Binding> = Binding extends { result: { readonly result?: infer Result } }
  ? Result
  : never;

/** Refuses fields that `Wanted` lacks, or a misspelt option would quietly take its default. */
type Exactly<Given, Wanted> = Given extends ArrayBufferView | readonly unknown[] | CallableFunction
  ? Given
  : Given extends object
    ? {
        [Key in keyof Given]: Key extends keyof NonNullable<Wanted>
          ? Exactly<Given[Key], NonNullable<Wanted>[Key]>
          : never;
      }
    : Given;

/** One job's view of the shared pool. Its work rejects once `signal` aborts. */
export interface Engine<Table extends Callable<Table> = Bindings> {
  readonly signal: AbortSignal;
  /** How many calls are worth having in flight. */
  readonly workers: number;
  /** Runs a function that cpp/bindings exposes. Bad input rejects with a RangeError. */
  call<Name extends keyof Table & string, Args extends Table[Name]["args"]>(
    name: Name,
    args: Args & NoInfer<Exactly<Args, Table[Name]["args"]>>,
  ): Promise<Table[Name]["result"]>;
  /** The same for a function that starts an operation, whose tasks the workers share. */
  run<Name extends keyof Table & string, Args extends Table[Name]["args"]>(
    name: Name,
    args: Args & NoInfer<Exactly<Args, Table[Name]["args"]>>,
  ): AsyncGenerator<State<Yielded<Table[Name]>>, void>;
  /** The same job, on another module. */
  using<Other extends Callable<Other>>(program: Program<Other>): Engine<Other>;
}
