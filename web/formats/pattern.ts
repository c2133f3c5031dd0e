export const isPattern = (text: string): boolean => /[*?]/.test(text);

/** Whether `name` fits a pattern in which * stands for any text and ? for one character. */
export function fitsPattern(name: string, pattern: string): boolean {
  // A regular expression would backtrack without end on a pattern with many stars.
  let [at, next, star, resume] = [0, 0, -1, 0];
  while (at < name.length) {
    if (pattern[next] === "*") [star, resume] = [next++, at];
    else if (pattern[next] === "?" || pattern[next] === name[at]) [at, next] = [at + 1, next + 1];
    else if (star >= 0) [at, next] = [++resume, star + 1];
    else return false;
  }
  return /^\**$/.test(pattern.slice(next));
}
