import type { Entry } from "./entry.ts";
import { SYMBOLS } from "./symbols.ts";
import { TERMS } from "./terms.ts";

export const GLOSSARY: readonly Entry[] = [...TERMS, ...SYMBOLS];
