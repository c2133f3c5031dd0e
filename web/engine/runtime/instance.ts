import createBindings from "#generated/glue.js";

/** What a binding answers: its result, why the input was refused, or what else went wrong. */
export type Outcome = { result: unknown } | { refusal: string } | { failure: string };

/** Calls a binding on this thread. If it throws, the instance has crashed and must be dropped. */
export type Instance = (name: string, args: object) => Outcome;

export async function instantiate(module: WebAssembly.Module): Promise<Instance> {
  const bindings = await new Promise<Record<string, unknown>>((resolve, reject) => {
    createBindings({
      instantiateWasm(imports, done) {
        // The glue has no way to hear of a failure here, and would wait for ever.
        WebAssembly.instantiate(module, imports).then(done).catch(reject);
        return {};
      },
    }).then(resolve, reject);
  });
  return (name, args) => {
    const binding = bindings[name] as ((args: object) => Outcome) | undefined;
    return binding ? binding(args) : { failure: `The engine has no binding named ${name}` };
  };
}
