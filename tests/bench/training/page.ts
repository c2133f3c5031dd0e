import { openEngine } from "../../../web/engine/runtime/pool.ts";
import {
  layerRun,
  mlpRun,
  finishRun,
  followRun,
  type Run,
} from "../../../web/engine/training/training.ts";
import { trainLayerInJavaScript } from "./layer.ts";
import { trainMlpInJavaScript } from "./mlp.ts";

const engine = openEngine({ workers: 1 });
const database = await engine.call("randomDatabase", { seed: 0 });
const mlp = mlpRun({ units: 32, memories: 512, seed: 0 });
const layer = layerRun(database, { qkDim: 1, voDim: 8, seed: 0 });

const untrained = async (run: Run): Promise<Float32Array> =>
  (await followRun(engine, run, 1).next()).value.state;
const [mlpStart, layerStart] = [await untrained(mlp), await untrained(layer)];

// Each gives the share of facts recalled.
export const engineMlp = async () => (await finishRun(engine, mlp)).recalled;
export const engineLayer = async () => (await finishRun(engine, layer)).recalled;
export const javascriptMlp = () => trainMlpInJavaScript(mlpStart);
export const javascriptLayer = () => trainLayerInJavaScript(layerStart, database.answers);
