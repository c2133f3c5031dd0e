export interface Token {
  /** Its number in the model's vocabulary. */
  id: number;
  /** With any space before it. Part of a character shows as U+FFFD. */
  text: string;
  /** Its UTF-8, given only where `text` holds part of a character. */
  bytes?: number[];
}

/** A token that may come next. */
export interface Candidate extends Token {
  probability: number;
}
