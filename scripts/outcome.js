// Explains a child process that gave no exit status, since it has printed no reason itself.
import { USE_WSL } from "./requirements.js";

/** @type {(program: string, outcome: import("./outcome.js").Outcome) => string | undefined} */
export function whyUnfinished(program, { error, signal }) {
  if (error) {
    const reason = error.code === "ENOENT" ? "it was not found" : error.message;
    const advice = process.platform === "win32" ? `\n${USE_WSL}` : "";
    return `${program} could not start: ${reason}${advice}`;
  }
  if (!signal) return undefined;
  const hint = signal === "SIGKILL" ? ", perhaps for lack of memory" : "";
  return `${program} was killed by ${signal}${hint}`;
}
