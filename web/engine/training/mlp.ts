import type { CapacitySearch, MethodName, MlpTask, Readout } from "#generated/bindings.ts";
import { MLP_DEFAULTS } from "#generated/catalogue.ts";
import { Cache } from "../runtime/cache.ts";
import type { Engine } from "../runtime/engine.ts";
import { finishRun, type Run } from "./run.ts";

export function mlpRun(task: MlpTask): Run {
  return {
    steps: task.steps ?? MLP_DEFAULTS.steps,
    slice: (engine, from, until) => engine.call("trainMlp", { task, from, until }),
  };
}

/** Builds or trains a layer, and reads every fact back. */
export async function storeFacts(
  engine: Engine,
  method: MethodName,
  task: MlpTask,
): Promise<Readout> {
  if (method !== "trained") return await engine.call("constructMlp", { method, task });
  const { state } = await finishRun(engine, mlpRun(task));
  return await engine.call("readMlp", { task, state });
}

export interface Holding extends Pick<CapacitySearch, "parameters" | "held"> {
  method: MethodName;
  units: number;
}

const holdings = new Cache<Holding>();

/** The most facts that a layer holds. */
export function factsHeld(
  engine: Engine,
  method: MethodName,
  task: Omit<MlpTask, "memories">,
): Promise<Holding> {
  return holdings.obtain([method, task], async () => {
    let search: CapacitySearch | undefined;
    do search = await engine.call("searchCapacity", { method, task, from: search });
    while (!search.done);
    return { method, units: task.units, parameters: search.parameters, held: search.held };
  });
}
