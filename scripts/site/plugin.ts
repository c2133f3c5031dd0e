import type createMarkdown from "markdown-it";

/** The parser that a plugin extends. */
export type Markdown = ReturnType<typeof createMarkdown>;
