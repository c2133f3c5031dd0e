/** The engine's worker. The build bundles this file into a string. */
import createBindings from "#generated/glue.js";
import type { Endpoint } from "comlink";
import { instantiateWith } from "./instance.ts";
import { serveWith, type Instantiate } from "./serve.ts";

export const instantiate: Instantiate = (module) => instantiateWith(createBindings, module);

export const serve = (endpoint: Endpoint): void => serveWith(instantiate, endpoint);
