/** The scoring module's worker. The build bundles this file into a string. */
import createBindings from "#generated/scoring/glue.js";
import type { Endpoint } from "comlink";
import { instantiateWith } from "../runtime/instance.ts";
import { serveWith, type Instantiate } from "../runtime/serve.ts";

export const instantiate: Instantiate = (module) => instantiateWith(createBindings, module);

export const serve = (endpoint: Endpoint): void => serveWith(instantiate, endpoint);
