import type { SVGTemplateResult } from "lit-html";
import { fitted, wordWidth } from "../text/words.ts";
import type { Box } from "./axes.ts";
import { label, type LabelOptions } from "./marks.ts";

/** Text that may hold people's words, in as many lines as fit `box`. The last is cut if it must be. */
export function paragraph(
  text: string,
  box: Box,
  options: LabelOptions & { size: number },
): SVGTemplateResult[] {
  const { size } = options;
  const width = box.right - box.left;
  const pitch = Math.round(1.3 * size);
  const most = Math.max(1, Math.floor((box.bottom - box.top) / pitch));
  const lines: string[] = [];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`;
    const joins = lines.length === most || (lines.length > 0 && wordWidth(longer, size) <= width);
    if (joins) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines.map((line, i) =>
    label(box.left, box.top + (i + 0.5) * pitch, fitted(line, width, size), options),
  );
}
