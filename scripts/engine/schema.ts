/** What the engine says of its own bindings. cpp/bindings/describe.cpp writes it. */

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
