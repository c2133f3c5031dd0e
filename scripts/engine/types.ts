/** Writes the TypeScript of every binding's arguments and result. */
import type { Comments } from "./comments.ts";
import type { Instance } from "../../web/engine/runtime/instance.ts";
import { StepFailure } from "../shell.ts";

export interface TypeSchema {
  /** TypeScript in which % stands for `element`; for a struct or a list of names, its name. */
  script: string;
  element?: TypeSchema;
  fields?: FieldSchema[];
  names?: string[];
}

export interface FieldSchema {
  /** Absent for a parameter that takes the whole of the arguments. */
  name?: string;
  type: TypeSchema;
  optional: boolean;
}

export interface BindingSchema {
  name: string;
  parameters: FieldSchema[];
  result: TypeSchema;
}

/** A binding named in capitals is called once, by the build. */
export function isConstant({ name }: BindingSchema): boolean {
  return name === name.toUpperCase();
}

type Way = "in" | "out";

const BASICS = `export type Numbers = readonly number[] | Float64Array | Float32Array | Int32Array;

/** Rows end to end, each \`dim\` numbers long. */
export interface Matrix<Data = Float64Array> {
  data: Data;
  dim: number;
}

export type Pair = readonly [x: number, y: number];

/** The number of an operation that has begun. */
export type Started<Result> = number & { readonly result?: Result };`;

function comment(text: string | undefined, indent = ""): string {
  return text ? `${indent}/** ${text} */\n` : "";
}

function structsIn({ script, element, fields }: TypeSchema): string[] {
  if (fields) return [script, ...fields.flatMap(({ type }) => structsIn(type))];
  return element ? structsIn(element) : [];
}

export function bindingTypes(bindings: readonly BindingSchema[], comments: Comments): string {
  const results = new Set(bindings.flatMap(({ result }) => structsIn(result)));
  const declarations = new Map<string, string>();

  function members(fields: FieldSchema[], way: Way, struct = ""): string {
    const lines = fields.map(({ name, type, optional }) => {
      const script = typeScript(type, way);
      const member = way === "in" && optional ? `?: ${script} | undefined` : `: ${script}`;
      return `${comment(comments(struct, name), "  ")}  ${name}${member};\n`;
    });
    return `{\n${lines.join("")}}`;
  }

  function typeScript({ script, element, fields, names }: TypeSchema, way: Way): string {
    if (element) return script.replace("%", typeScript(element, way)).replace(/\((\w+)\)/, "$1");
    // An argument is looser than a result, so a struct that is both needs a second name.
    const name = fields && way === "in" && results.has(script) ? `Given${script}` : script;
    if (fields) {
      const body = members(fields, way, script);
      declarations.set(name, `${comment(comments(script))}export interface ${name} ${body}`);
    } else if (names) {
      const union = names.map((one) => JSON.stringify(one)).join(" | ");
      declarations.set(name, `export type ${name} = ${union};`);
    }
    return name;
  }

  const entries = bindings.map(({ name, parameters, result }) => {
    const whole = parameters.find((parameter) => parameter.name === undefined);
    const args = whole
      ? typeScript(whole.type, "in")
      : members(parameters, "in").replace(/\s+/g, " ");
    return `  ${name}: { args: ${args}; result: ${typeScript(result, "out")} };\n`;
  });
  const table = `export interface Bindings {\n${entries.join("")}}`;
  return [BASICS, ...declarations.values(), table].join("\n\n");
}

function asArrays(_key: string, value: unknown): unknown {
  // Further digits of a single-precision number are noise, and would be shipped.
  if (value instanceof Float32Array) return Array.from(value, (x) => Number(x.toPrecision(7)));
  return ArrayBuffer.isView(value) ? Array.from(value as Float64Array) : value;
}

export function catalogue(names: readonly string[], call: Instance["call"]): string {
  const constants = names.map((name) => {
    const outcome = call(name, {});
    if (!("result" in outcome)) throw new StepFailure(`${name} failed: ${JSON.stringify(outcome)}`);
    return `export const ${name} = ${JSON.stringify(outcome.result, asArrays, 2)} as const;`;
  });
  return constants.join("\n");
}
