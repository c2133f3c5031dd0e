import { heightsOf } from "../figure/drawing.ts";
import type { Figure, Table } from "../figure/figure.ts";
import {
  iframeCode,
  leftOut,
  queryOf,
  scriptCode,
  stateQuery,
  type FrameTheme,
} from "../figure/links.ts";
import { besideScript } from "../load/once.ts";
import { toCsv } from "../../formats/csv.ts";
import { hasLightText, standaloneSvg, svgToPng } from "./export-image.ts";
import { frameHeight } from "./embed-code.ts";
import type { EmbedKind, MenuSource } from "./menu.ts";
import type { Computation, Shown } from "./computation.ts";
import {
  annotatedJson,
  annotatedTable,
  settingsInWords,
  titleOf,
  type Provenance,
} from "./provenance.ts";
import type { Download, Export } from "./saving.ts";

interface SharingSource {
  element: HTMLElement;
  figure: Figure;
  computation: Computation;
  /** The page of the article that shows this figure. */
  home: string;
  /** Brings the drawing up to date and gives it, unless the figure is off the page. */
  drawing: () => SVGSVGElement | undefined;
}

/** Everything that leaves a figure: its link, embed code and exports. */
export class Sharing implements MenuSource {
  readonly #shared: SharingSource;

  constructor(shared: SharingSource) {
    this.#shared = shared;
  }

  link(): string {
    const { element, figure, computation, home } = this.#shared;
    const query = stateQuery(figure, computation.values);
    if (!element.hasAttribute("data-article")) return `${besideScript(home)}#${query}`;
    const id = element.closest("figure")?.id ?? figure.name;
    const place = id === figure.name ? "" : `&${queryOf({ at: id })}`;
    return `${location.href.split("#")[0] ?? ""}#${query}${place}`;
  }

  leftOut(): string | undefined {
    const { figure, computation } = this.#shared;
    return leftOut(figure.input, computation.values);
  }

  theme(): FrameTheme {
    if (document.documentElement.dataset.theme === "auto") return "auto";
    return hasLightText(this.#shared.element) ? "dark" : "light";
  }

  embedCode(kind: EmbedKind, folder: string, theme: FrameTheme): string {
    const { element, figure, computation } = this.#shared;
    if (kind === "script") return scriptCode(figure, computation.values, folder);
    const height = frameHeight(element, heightsOf(figure, computation.values));
    return iframeCode(figure, computation.values, { folder, theme, height });
  }

  unsettled(): Promise<void> | undefined {
    const { computation } = this.#shared;
    return computation.status === "computing" ? computation.settled() : undefined;
  }

  downloads(): Download[] {
    const { figure } = this.#shared;
    const item = (
      label: string,
      extension: string,
      content: () => Export["content"],
    ): Download => ({
      label,
      make: () => {
        const { partial } = this.#provenance();
        const file = `${figure.name}${partial ? "-partial" : ""}.${extension}`;
        return { file, content: content(), partial };
      },
    });
    return [
      item("Download SVG", "svg", () => this.svg()),
      item("Download PNG", "png", () => this.png()),
      item("Download CSV", "csv", () => {
        const table = this.#table();
        if (table.rows.length === 0) throw new Error("Nothing to save: the table has no rows yet.");
        return toCsv(table);
      }),
      ...(figure.downloads ?? []).map((download) =>
        item(download.label, download.extension, () => {
          const content = download.content(this.#shown().data, this.#shown().values);
          const isJson = typeof content === "string" && download.extension === "json";
          return isJson ? annotatedJson(content, this.#provenance()) : content;
        }),
      ),
    ];
  }

  svg(): string {
    const { element, figure } = this.#shared;
    const { data, values } = this.#shown();
    const drawing = this.#shared.drawing();
    if (!drawing) throw new Error(`<${element.localName}> must be on the page to be exported.`);
    const about = this.#provenance();
    return standaloneSvg(drawing, {
      title: titleOf(about) + (about.partial ? " (partial result)" : ""),
      description: figure.describe(data, values),
      notes: settingsInWords(about),
    });
  }

  async png(): Promise<Blob> {
    return await svgToPng(this.svg());
  }

  csv(): string {
    return toCsv(this.#table());
  }

  #table(): Table {
    const { data, values } = this.#shown();
    return annotatedTable(this.#shared.figure.table(data, values), this.#provenance());
  }

  #provenance(): Provenance {
    const { figure, computation } = this.#shared;
    const narrow = this.#shared.drawing()?.classList.contains("narrow") ?? false;
    return { figure, ...this.#shown(), partial: computation.partial, narrow };
  }

  #shown(): Shown {
    const { element, computation } = this.#shared;
    if (computation.shown) return computation.shown;
    throw new Error(
      `<${element.localName}> has no result yet: its status is "${computation.status}".`,
    );
  }
}
