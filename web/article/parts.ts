/** The folders of pages/ that make up the article, in reading order. Any other stands alone. */
export const PARTS: readonly string[] = ["index", "model", "fine-print", "trained-keys"];
