/** Links terms and symbols to their definitions, and refuses any that is used before it is explained. */
import type { Entry } from "../../web/article/glossary.ts";
import { lettersOf, visibleText } from "./symbols.ts";
import {
  attribute,
  inserted,
  is,
  isElement,
  parse,
  spanOf,
  textOf,
  walk,
  type Element,
  type Insertion,
  type Node,
} from "./tree.ts";

const HEADINGS = ["h2", "h3"];
/** A link inside these would be lost, or would hide another. */
const UNLINKED = ["a", "button", "strong", "th", "details", ".prediction"];

interface Explanation {
  page: string;
  /** The heading above it. A page's opening has none. */
  heading: { id: string; title: string } | undefined;
  /** What a fold explains, only other folds may use. */
  folded: boolean;
}

/** One page, as it is being read. */
interface Reading {
  page: string;
  heading: Explanation["heading"];
  /** Explained or linked since the last chapter began. */
  fresh: Set<Entry>;
  used: Set<Entry>;
  insertions: Insertion[];
}

function within(around: readonly Element[], ...kinds: string[]): boolean {
  return around.some((element) => is(element, ...kinds));
}

export class Terms {
  readonly #glossary: readonly Entry[];
  readonly #terms: readonly Entry[];
  readonly #pattern: RegExp;
  readonly #explained = new Map<Entry, Explanation>();
  readonly #early: string[] = [];

  constructor(glossary: readonly Entry[]) {
    this.#glossary = glossary;
    // The longest first, so that "linear attention" is not taken for "attention".
    this.#terms = glossary
      .filter(({ words }) => words)
      .sort((a, b) => b.name.length - a.name.length);
    const each = this.#terms.map(({ words }) => `(${words?.source.replaceAll(" ", "\\s")})`);
    this.#pattern = new RegExp(`(?<![\\w-])(?:${each.join("|") || "(?!)"})[²³]?(?![\\w-])`, "gi");
  }

  /** Takes the pages in reading order. The definitions follow the page, hidden. */
  link(html: string, page: string): string {
    const reading: Reading = {
      page,
      heading: undefined,
      fresh: new Set(),
      used: new Set(),
      insertions: [],
    };
    const closed = [...HEADINGS, "summary", ".katex", "code", "pre", "noscript", "svg"];
    for (const { node, around } of walk(parse(html), (element) => is(element, ...closed))) {
      if (!isElement(node)) {
        if ("value" in node) this.#readText(html, node, around, reading);
      } else if (is(node, ".katex")) this.#readFormula(node, around, reading);
      else if (is(node, ...HEADINGS)) {
        reading.heading = { id: attribute(node, "id"), title: textOf(node) };
        if (is(node, "h2")) reading.fresh.clear();
      }
    }
    return inserted(html, reading.insertions) + this.#definitions(reading);
  }

  /** Call after the last page. */
  check(): void {
    const lost = this.#glossary.filter((entry) => !this.#explained.has(entry));
    const faults = [...this.#early, ...lost.map(({ name }) => `${name} is never explained.`)];
    if (faults.length > 0) throw new Error(faults.join("\n"));
  }

  #readText(html: string, node: Node, around: Element[], reading: Reading): void {
    const [start, end] = spanOf(node);
    for (const found of html.slice(start, end).matchAll(this.#pattern)) {
      const entry = this.#terms[found.slice(1).findIndex(Boolean)];
      if ((entry.page ?? reading.page) !== reading.page) continue;
      const from = start + found.index;
      if (this.#meet(entry, around, reading))
        this.#offer(entry, around, [from, from + found[0].length], reading);
    }
  }

  #readFormula(formula: Element, around: Element[], reading: Reading): void {
    const typeset = formula.childNodes.find((child) => is(child, ".katex-html")) as Element;
    const letters = lettersOf(typeset);
    for (const { element, names } of letters) {
      const [entry] = names.flatMap((name) =>
        this.#glossary.filter(({ symbol }) => symbol === name),
      );
      // Folds bring in letters of their own.
      const known =
        entry &&
        (within(around, "details")
          ? this.#explained.has(entry)
          : this.#meet(entry, around, reading));
      if (!known) continue;
      reading.used.add(entry);
      reading.insertions.push([
        spanOf(element)[0] + "<span".length,
        ` data-term="${this.#idOf(entry)}"`,
      ]);
      const alone = visibleText(typeset).replace("~", "\u0303") === entry.symbol;
      if (alone && !within(around, ".katex-display"))
        this.#offer(entry, around, spanOf(formula), reading);
    }
  }

  /** Notes a use, which explains the entry if it is in bold. Gives whether it is known by now. */
  #meet(entry: Entry, around: Element[], reading: Reading): boolean {
    const folded = within(around, "details");
    const earlier = this.#explained.get(entry);
    if (earlier && (folded || !earlier.folded)) return true;
    if (within(around, "strong")) {
      this.#explained.set(entry, { page: reading.page, heading: reading.heading, folded });
      if (!folded) reading.fresh.add(entry);
      return true;
    }
    // A link may name what it leads to.
    if (around.some((element) => is(element, "a") && !is(element, ".phrase"))) return false;
    const block = around.findLast((element) => is(element, "p", "li", "td", ".clause"));
    const text = block ? textOf(block).replace(/\s+/g, " ").slice(0, 60) : "";
    this.#early.push(
      `${reading.page}: ${entry.name} is used before it is explained, in “${text}…”`,
    );
    return false;
  }

  /** Only a chapter's first use is a link, or the text would be all links. */
  #offer(entry: Entry, around: Element[], [start, end]: [number, number], reading: Reading): void {
    if (reading.fresh.has(entry) || within(around, ...UNLINKED)) return;
    reading.fresh.add(entry);
    reading.used.add(entry);
    // Not every screen reader finds a link's name in MathML.
    const name = entry.symbol ? ` aria-label="${entry.symbol}"` : "";
    const link = `<a class="term" href="${this.#addressOf(entry, reading.page)}" aria-describedby="term-${this.#idOf(entry)}"${name}>`;
    reading.insertions.push([start, link], [end, "</a>"]);
  }

  #idOf(entry: Entry): number {
    return this.#glossary.indexOf(entry);
  }

  #addressOf(entry: Entry, from: string): string {
    const { page, heading } = this.#explained.get(entry) as Explanation;
    return `${page === from ? "" : `${page}.html`}#${heading?.id ?? ""}`;
  }

  #definitions({ used, page }: Reading): string {
    const items = [...used].map((entry) => {
      const where = this.#explained.get(entry)?.heading?.title ?? "The opening";
      return `<div><p id="term-${this.#idOf(entry)}"><b>${entry.name}</b> ${entry.means}</p><a class="where" href="${this.#addressOf(entry, page)}">${where}</a></div>`;
    });
    return items.length > 0 ? `<div hidden>${items.join("")}</div>` : "";
  }
}
