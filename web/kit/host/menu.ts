import { html, nothing, type TemplateResult } from "lit-html";
import { live } from "lit-html/directives/live.js";
import { leftOutWarning, type FrameTheme } from "../figure/links.ts";
import { notice } from "../figure/messages.ts";
import { chooseEmbedFolder, embedFolder } from "./embed-code.ts";
import { save, type Download } from "./saving.ts";

export interface MenuSource {
  link(): string;
  /** The reader's own input, by name, if it is on show. No link or embed code holds it. */
  leftOut(): string | undefined;
  /** The theme in which the figure is seen now. */
  theme(): FrameTheme;
  embedCode(kind: EmbedKind, folder: string, theme: FrameTheme): string;
  downloads(): Download[];
  /** While the figure computes, a promise of the end of that. */
  unsettled(): Promise<void> | undefined;
}

export type EmbedKind = "script" | "iframe";

const THEMES: Record<FrameTheme, string> = { light: "Light", dark: "Dark", auto: "Reader’s theme" };
const WAITING = "Waiting for the result. The download starts when it is ready.";
/** How long the outcome of a download stays up beside a closed menu. */
const NOTE_MS = 8000;

/** A figure's menu: its link, embed code, downloads and reset. */
export class Menu {
  readonly #source: MenuSource;
  readonly #reset: () => void;
  readonly #redraw: () => void;
  #page: "closed" | "list" | "link" | "embed" = "closed";
  #kind: EmbedKind = "script";
  #theme: FrameTheme | undefined;
  #said = "";
  /** The labels of downloads that wait for a result. */
  readonly #waiting = new Set<string>();
  #noteTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(source: MenuSource, reset: () => void, redraw: () => void) {
    this.#reset = reset;
    this.#source = source;
    this.#redraw = redraw;
  }

  /** `enlarge` gives the figure the whole screen, if it can have that. */
  render(enlarge: (() => void) | null): TemplateResult {
    const open = this.#page !== "closed";
    const said = this.#said || (this.#waiting.size > 0 ? WAITING : "");
    return html`<div @keydown=${this.#key} @focusout=${this.#focusOut}>
      <button
        type="button"
        class="quiet opener"
        aria-label="Share and export"
        title="Share and export"
        aria-expanded=${open}
        @click=${(event: Event): void => this.#show(event, open ? "closed" : "list")}
      >
        <svg viewBox="0 0 20 20" aria-hidden="true"><path d="M4 10h0M10 10h0M16 10h0"></path></svg>
      </button>
      ${
        open
          ? html`<div class="sheet ${this.#page}" tabindex="-1">
              ${this.#page === "list" ? this.#list(enlarge) : this.#code()}
              <p role="status">${said}</p>
            </div>`
          : said && html`<div class="sheet note"><p role="status">${said}</p></div>`
      }
    </div>`;
  }

  #list(enlarge: (() => void) | null): TemplateResult {
    const item = (label: string, press: (event: Event) => void): TemplateResult =>
      html`<button type="button" @click=${press}>${label}</button>`;
    return html`${item("Copy link", (event) => {
      this.#show(event, "link");
      void this.#copy(this.#source.link());
    })}
    ${item("Embed…", (event) => this.#show(event, "embed"))}
    ${this.#source.downloads().map((download) => item(download.label, () => void this.#download(download)))}
    ${
      enlarge &&
      item("Full screen", (event) => {
        this.#show(event, "closed");
        enlarge();
      })
    }
    ${item("Reset figure", (event) => {
      this.#waiting.clear();
      this.#reset();
      this.#show(event, "closed");
    })}`;
  }

  #code(): TemplateResult {
    const embed = this.#page === "embed";
    const framed = this.#kind === "iframe";
    const theme = this.#theme ?? this.#source.theme();
    const text = embed
      ? this.#source.embedCode(this.#kind, embedFolder(), theme)
      : this.#source.link();
    const leftOut = this.#source.leftOut();
    const kind = (value: EmbedKind, label: string): TemplateResult =>
      html`<button
        type="button"
        class="pill"
        aria-pressed=${this.#kind === value}
        @click=${(): void => {
          this.#kind = value;
          this.#say("");
        }}
      >
        ${label}
      </button>`;
    const move = (event: Event): void => {
      chooseEmbedFolder((event.target as HTMLInputElement).value);
      this.#say("");
    };
    return html`${
        embed
          ? html`<div class="pills">
                ${kind("script", "Script")}${kind("iframe", "Iframe")}${framed ? this.#themes(theme) : nothing}
              </div>
              <label
                >Where the files will live<input
                  type="text"
                  .value=${live(embedFolder())}
                  @input=${move}
                  spellcheck="false"
              /></label>
              <small
                >Put them there with
                <code>matrix-memory copy DIR</code
                >.${framed ? " For another site, start with https://." : nothing}</small
              >`
          : nothing
      }
      ${leftOut === undefined ? nothing : notice(leftOutWarning(leftOut, embed ? "code" : "link"))}
      <textarea
        readonly
        rows="3"
        aria-label=${embed ? "Embed code" : "Link"}
        .value=${text}
        @focus=${(event: Event): void => (event.target as HTMLTextAreaElement).select()}
      ></textarea>
      <button type="button" class="action" @click=${(): void => void this.#copy(text)}>
        ${embed ? "Copy code" : "Copy link"}
      </button>`;
  }

  #themes(chosen: FrameTheme): TemplateResult {
    const choose = (event: Event): void => {
      this.#theme = (event.target as HTMLSelectElement).value as FrameTheme;
      this.#say("");
    };
    return html`<select aria-label="Theme" @change=${choose}>
      ${Object.entries(THEMES).map(([theme, label]) => html`<option value=${theme} ?selected=${theme === chosen}>${label}</option>`)}
    </select>`;
  }

  #show(event: Event, page: "closed" | "list" | "link" | "embed"): void {
    // The pressed item is about to go, and focus must not go with it.
    (event.target as Element).closest(".menu")?.querySelector<HTMLElement>(".opener")?.focus();
    this.#page = page;
    this.#say("");
  }

  #say(text: string): void {
    this.#said = text;
    clearTimeout(this.#noteTimer);
    if (text && this.#page === "closed") this.#noteTimer = setTimeout(() => this.#say(""), NOTE_MS);
    this.#redraw();
  }

  async #copy(text: string): Promise<void> {
    try {
      await navigator.clipboard.writeText(text);
      this.#say("Copied.");
    } catch {
      this.#say("The browser refused to copy. Select the text and copy it yourself.");
    }
  }

  async #download(download: Download): Promise<void> {
    const settled = this.#source.unsettled();
    if (settled) {
      this.#waiting.add(download.label);
      this.#say("");
      await settled;
      // A second press, or a reset, has dealt with it.
      if (!this.#waiting.delete(download.label)) return;
    }
    this.#say(await save(download));
  }

  readonly #key = (event: KeyboardEvent): void => {
    if (event.key !== "Escape" || this.#page === "closed") return;
    event.preventDefault();
    this.#show(event, "closed");
  };

  readonly #focusOut = (event: FocusEvent): void => {
    if ((event.currentTarget as Element).contains(event.relatedTarget as Node | null)) return;
    // Switching windows to look up the folder must not close the sheet.
    if (!document.hasFocus()) return;
    this.#page = "closed";
    this.#say("");
  };
}
