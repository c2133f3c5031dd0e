/** What the first row of a table of facts may say. */

export const PARTS = ["subject", "predicate", "object"] as const;
export const ROWS_ABOVE_HEADER = 10;

const COLUMN_NAMES = [
  /^(subjects?|subj|s|head|entity|source|name|item|thing|topic|node)$/,
  /^(predicates?|pred|p|relation(ship)?|rel|property|attribute|verb|field|key|variable|edge)$/,
  /^(objects?|obj|o|tail|value|target|answer)$/,
];

/** Words that head a column of subjects, and are seldom a subject themselves. */
const KINDS = new Set(
  (
    "subject entity name id title item thing word term person author student employee player " +
    "character country city state place animal species plant planet element company team " +
    "product book film movie song language"
  ).split(" "),
);

export const namesAKind = (cell: string): boolean =>
  KINDS.has(cell.toLowerCase().split(/[ _]/).at(-1) ?? "");

/** Where a header row puts the subject, predicate and object: -1 for any it does not name. */
export function namedColumns(cells: string[]): number[] {
  const names = cells.map((cell) => cell.trim().toLowerCase());
  return COLUMN_NAMES.map((synonyms, part) => {
    const exact = names.findIndex((name) => name === PARTS[part]);
    return exact >= 0 ? exact : names.findIndex((name) => synonyms.test(name));
  });
}

export const isHeader = (cells: string[]): boolean => !namedColumns(cells).includes(-1);
