import { html, nothing, type TemplateResult } from "lit-html";
import type { FactsInput } from "../../kit/facts/facts.ts";
import type { PanelContext } from "../../kit/figure/figure.ts";
import { NARROW_BELOW } from "../../kit/figure/frame.ts";
import { brief } from "../../kit/text/words.ts";
import { asked, type FactTraining, type Settings } from "./data.ts";

/** Where the logits' heading starts. The menus lie over it, and exports keep the heading. */
export const LOGITS_TOP = { wide: 190, narrow: 246 };

export const ASK_STYLES = `
.panel { position: absolute; z-index: 1; width: 100%; margin: ${LOGITS_TOP.narrow - 9}px 0 0; }
.ask { display: flex; align-items: center; gap: 6px; background: var(--paper); font-size: 13px; }
.ask b { font-weight: 600; }
.ask select { width: min(150px, 42%); height: 28px; padding: 0 4px; font-weight: 600; }
.ask .subject { color: var(--key); }
.ask .predicate { color: var(--query); }
@container (width >= ${NARROW_BELOW}px) { .panel { margin-top: ${LOGITS_TOP.wide - 8}px; width: 62%; } }
&[data-show="answer"] .panel { margin-top: -8px; }
&:is([data-show="learning"], [data-show="ranks"]) .panel { display: none; }
@media print { .panel { display: none; } }`;

export function askMenus({
  data,
  values,
  set,
}: PanelContext<Settings, FactTraining, FactsInput>): TemplateResult {
  if (!data) return html`${nothing}`;
  const menu = (part: "subject" | "predicate"): TemplateResult => {
    const chosen = asked(data, values)[part];
    const change = ({ target }: Event): void =>
      set({ [part]: (target as HTMLSelectElement).selectedIndex + 1 });
    return html`<select class=${part} aria-label="The ${part} to ask about" @change=${change}>
      ${data.facts[`${part}s`].map((name, i) => html`<option .selected=${i === chosen}>${brief(name)}</option>`)}
    </select>`;
  };
  return html`<div class="ask"><b>Ask</b>${menu("subject")}${menu("predicate")}</div>`;
}
