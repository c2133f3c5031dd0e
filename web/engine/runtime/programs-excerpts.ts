/** `#programs` where code loads on demand: each call fetches only the excerpt that answers it. */
import { EXCERPTS } from "#generated/excerpts.ts";
import { Program } from "./program.ts";

const programs = new Map(
  EXCERPTS.flatMap(({ name, bindings, load }) => {
    const program = new Program(name, async () => (await load()).GZIPPED_WASM_BASE64);
    return bindings.map((binding) => [binding, program] as const);
  }),
);

export function programFor(binding: string): Program {
  const program = programs.get(binding);
  if (!program) throw new Error(`The engine has no binding named ${binding}`);
  return program;
}
