/** Reads the `name: text` lines of a prediction or an exercise. */
import { type Axis, valueOf, type Test } from "../../../web/kit/learn/questions.ts";

export class Fields {
  readonly #fields: [name: string, text: string][] = [];

  /** An indented line continues the field above it. */
  constructor(source: string, known: readonly string[]) {
    for (const line of source.trim().split(/\n(?=\S)/)) {
      const [, name, text] = /^([a-z]+): ([^]+)$/.exec(line) ?? [];
      if (!known.includes(name))
        throw new Error(`“${line.slice(0, 40)}” must start with one of ${known.join(":, ")}:`);
      this.#fields.push([name, text.trim().replace(/\s+/g, " ")]);
    }
  }

  all(name: string): string[] {
    return this.#fields.flatMap(([other, text]) => (other === name ? text : []));
  }

  one(name: string): string {
    const all = this.all(name);
    if (all.length !== 1) throw new Error(`It needs one "${name}:" line, and has ${all.length}.`);
    return all[0];
  }
}

/** `PATH < VALUE | words`, where the value may be a setting, as `@dim`, or carry `± 0.1`. */
export function testWithWords(line: string): { test: Test; words: string } {
  const [, path, is, against, within, words] =
    /^(\S+) (<=|>=|!=|<|>|=) (.+?)(?: ± ([\d.]+))? \| (.+)$/.exec(line) ?? [];
  if (!path) throw new Error(`“${line}” must read PATH < VALUE | words.`);
  const test: Test = {
    path,
    is: is as Test["is"],
    against: against.startsWith("@") ? { path: against } : { value: valueOf(against) },
    ...(within ? { within: Number(within) } : {}),
  };
  return { test, words };
}

export function pathsOf({ path, against }: Test): string[] {
  return "path" in against ? [path, against.path] : [path];
}

export function readAxis(line: string): Axis {
  const [, path, from, to, unit = ""] = /^(\S+) from (\S+) to (\S+)(?: (.+))?$/.exec(line) ?? [];
  if (!(Number(from) < Number(to)))
    throw new Error(`“${line}” must read PATH from LOW to HIGH UNIT.`);
  return { path, from: Number(from), to: Number(to), unit };
}
