import type { Markdown } from "./plugin.ts";

/** `^[text]` becomes a numbered note that follows its paragraph, or stands beside it given room. */
export function marginNotes(md: Markdown): void {
  let count = 0;
  let waiting: string[] = [];

  md.inline.ruler.before("link", "note", (state, silent) => {
    if (!state.src.startsWith("^[", state.pos)) return false;
    const end = md.helpers.parseLinkLabel(state, state.pos + 1);
    if (end < 0)
      throw new Error(`A note is not closed: ${state.src.slice(state.pos, state.pos + 30)}`);
    if (!silent) state.push("note", "", 0).content = state.src.slice(state.pos + 2, end);
    state.pos = end + 1;
    return true;
  });

  const { rules } = md.renderer;
  rules.note = (tokens, index): string => {
    const mark = `<sup class="note-mark">${++count}</sup>`;
    waiting.push(`<p>${mark} ${md.renderInline(tokens[index].content)}</p>`);
    return mark;
  };
  rules.paragraph_open = (tokens, index, options, _env, renderer): string => {
    const noted = tokens[index + 1].children?.some(({ type }) => type === "note");
    return (noted ? '<div class="noted">' : "") + renderer.renderToken(tokens, index, options);
  };
  rules.paragraph_close = (tokens, index, options, _env, renderer): string => {
    const notes =
      waiting.length > 0 ? `<div class="notes" role="note">${waiting.join("")}</div></div>` : "";
    waiting = [];
    return renderer.renderToken(tokens, index, options) + notes;
  };
}
