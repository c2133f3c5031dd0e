import type { Bindings } from "#generated/model/bindings.ts";
import { resultOf, type Instance } from "../../runtime/instance.ts";

/** Runs a function that cpp/bindings/model.cpp exposes. Bad input throws a RangeError. */
export type Call = <Name extends keyof Bindings>(
  name: Name,
  args: Bindings[Name]["args"],
) => Bindings[Name]["result"];

/** The module trapped, so nothing in its heap can be trusted. */
export class Crash extends Error {}

export function callsOf(instance: Instance): Call {
  return (name, args) => {
    let outcome;
    try {
      outcome = instance.call(name, args);
    } catch (cause) {
      throw new Crash(cause instanceof Error ? cause.message : String(cause));
    }
    return resultOf(outcome) as never;
  };
}
