/** Training runs, as chains of calls that each carry the weights. */
import type {
  Checkpoint,
  CapacitySearch,
  MethodName,
  MlpTask,
  Readout,
  Database,
  LayerSettings,
  RandomDatabase,
} from "#generated/bindings.ts";
import type { Engine } from "../runtime/engine.ts";
import { MLP_DEFAULTS, LAYER_DEFAULTS } from "#generated/catalogue.ts";
import { Cache } from "../runtime/cache.ts";

export interface Run {
  steps: number;
  /** Trains towards step `until`. It may stop short, so that no call holds a worker for long. */
  slice: (engine: Engine, from: Checkpoint | undefined, until: number) => Promise<Checkpoint>;
}

async function advance(
  engine: Engine,
  run: Run,
  from: Checkpoint | undefined,
  until: number,
): Promise<Checkpoint> {
  let at = from;
  do at = await run.slice(engine, at, until);
  while (at.step < until);
  return at;
}

/** Trains to the end. */
export function finishRun(engine: Engine, run: Run): Promise<Checkpoint> {
  return advance(engine, run, undefined, run.steps);
}

/** Yields the untrained model, then a checkpoint every `stride` steps, and the last step. */
export async function* followRun(
  engine: Engine,
  run: Run,
  stride: number,
): AsyncGenerator<Checkpoint> {
  let at = await advance(engine, run, undefined, 0);
  yield at;
  while (at.step < run.steps) {
    at = await advance(engine, run, at, Math.min(run.steps, at.step + Math.max(1, stride)));
    yield at;
  }
}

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

export interface MlpCapacity extends Pick<CapacitySearch, "parameters" | "held"> {
  method: MethodName;
  units: number;
}

const capacities = new Cache<MlpCapacity>();

/** The most facts that a layer holds. */
export function factsHeld(
  engine: Engine,
  method: MethodName,
  task: Omit<MlpTask, "memories">,
): Promise<MlpCapacity> {
  return capacities.obtain([method, task], async () => {
    let search: CapacitySearch | undefined;
    do search = await engine.call("searchCapacity", { method, task, from: search });
    while (!search.done);
    return { method, units: task.units, parameters: search.parameters, held: search.held };
  });
}

export function layerRun(database: Database, settings: LayerSettings): Run {
  return {
    steps: settings.steps ?? LAYER_DEFAULTS.steps,
    slice: (engine, from, until) => engine.call("trainLayer", { database, settings, from, until }),
  };
}

/** Trains a layer to the end on a random database that its seed also draws. */
export async function trainOnRandomFacts(
  engine: Engine,
  settings: LayerSettings,
  recipe: Omit<RandomDatabase, "seed"> = {},
): Promise<Checkpoint> {
  const database = await engine.call("randomDatabase", { ...recipe, seed: settings.seed });
  return await finishRun(engine, layerRun(database, settings));
}
