import type { Bindings } from "#generated/bindings.ts";
import type { State } from "./operation.ts";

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
export interface Engine {
  readonly signal: AbortSignal;
  /** How many calls are worth having in flight. */
  readonly workers: number;
  /** Runs a function that cpp/bindings exposes. Bad input rejects with a RangeError. */
  call<Name extends keyof Bindings, Args extends Bindings[Name]["args"]>(
    name: Name,
    args: Args & NoInfer<Exactly<Args, Bindings[Name]["args"]>>,
  ): Promise<Bindings[Name]["result"]>;
  /** The same for a function that starts an operation, whose tasks the workers share. */
  run<Name extends keyof Bindings, Args extends Bindings[Name]["args"]>(
    name: Name,
    args: Args & NoInfer<Exactly<Args, Bindings[Name]["args"]>>,
  ): AsyncGenerator<State<Yielded<Bindings[Name]>>, void>;
}
