import { wordsOf, YOURS, type Figure, type Heights, type OwnInput } from "./figure.ts";
import { NARROW_BELOW } from "./frame.ts";
import { writeValues, type AnyValues } from "./params.ts";

/** `figure=NAME&…` with every parameter, so that a later default cannot change its meaning. */
export function stateQuery(figure: Pick<Figure, "name" | "params">, values: AnyValues): string {
  return queryOf({ figure: figure.name, ...writeValues(figure, values) });
}

/** The reader's own input, by name, if these settings show it. No link or embed code holds it. */
export function leftOut(
  input: Pick<OwnInput, "noun" | "param"> | undefined,
  values: AnyValues,
): string | undefined {
  return input && values[input.param] === YOURS ? input.noun : undefined;
}

export function leftOutWarning(noun: string, from: "code" | "link"): string {
  return `This ${from} leaves out your own ${noun}. Others will see an example, so send them your data too.`;
}

export function queryOf(entries: Record<string, string>): string {
  // Mail and chat programs leave a closing full stop, comma or the like out of a link.
  const escape = (mark: string): string =>
    `%${(mark === "+" ? " " : mark).charCodeAt(0).toString(16)}`;
  return new URLSearchParams(entries)
    .toString()
    .replaceAll("%2C", ",")
    .replace(/[+.,*_-]$/, escape);
}

export function escapeMarkup(text: string): string {
  const entities: Record<string, string> = {
    "&": "&amp;",
    "<": "&lt;",
    ">": "&gt;",
    '"': "&quot;",
  };
  return text.replace(/[&<>"]/g, (character) => entities[character] ?? character);
}

export function attributeMarkup(attributes: Record<string, string>): string {
  // A blog's Markdown or templates would act on line breaks and braces, and its minifier on spaces.
  const escape = (text: string): string =>
    escapeMarkup(text).replace(/[\t\n{$]|(?<= ) /g, (mark) => `&#${mark.charCodeAt(0)};`);
  return Object.entries(attributes)
    .map(([name, text]) => ` ${name}="${escape(text)}"`)
    .join("");
}

function inFolder(folder: string, file: string): string {
  const path = folder.trim();
  return escapeMarkup(path === "" || path.endsWith("/") ? path + file : `${path}/${file}`);
}

/** The two lines that embed a figure whose files are in `folder`. */
export function scriptCode(figure: Figure, values: AnyValues, folder: string): string {
  const tag = `mm-${figure.name}`;
  return `<script src="${inFolder(folder, "matrix-memory.js")}" defer></script>
<${tag}${attributeMarkup(writeValues(figure, values))}></${tag}>`;
}

export type FrameTheme = "light" | "dark" | "auto";

/** The margins of embed.html. */
const FRAME_PADDING = 16;

/**
 * The frame's height holds either layout, and its style shortens it where the column is
 * wide. A browser paints all of a frame unless it has the colour scheme of the page inside.
 * It does not load lazily, since it would then print blank until scrolled to.
 */
export function iframeCode(
  figure: Figure,
  values: AnyValues,
  { folder, theme, height }: { folder: string; theme: FrameTheme; height: Heights },
): string {
  const those = (typed: boolean): AnyValues =>
    Object.fromEntries(
      Object.entries(values).filter(
        ([name]) => (figure.params[name]?.control.kind === "text") === typed,
      ),
    );
  const query = stateQuery(figure, those(false)) + (theme === "light" ? "" : `&theme=${theme}`);
  // The reader's words go in the fragment, which no request or Referer carries.
  const words = queryOf(writeValues(figure, those(true)));
  const address = inFolder(folder, `embed.html?${query}${words && `#${words}`}`);
  const tallest = Math.max(height.wide, height.narrow);
  // The second term is negative in a wide column, and no limit at all in a narrow one.
  const most = `max(${height.wide}px, 9999 * (${NARROW_BELOW + FRAME_PADDING}px - 100cqw))`;
  const style = `max-height: ${most}; color-scheme: ${theme === "auto" ? "light dark" : theme}`;
  return `<div style="container-type: inline-size; width: 100%"><iframe src="${address}" title="${escapeMarkup(wordsOf(figure, values).title)}" width="100%" height="${tallest}" style="${style}" frameborder="0" allow="clipboard-write; fullscreen"></iframe></div>`;
}
