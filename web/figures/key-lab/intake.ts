/** The ways a file gets in: dropped, chosen or pasted. */
import { html, nothing, type TemplateResult } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { shorten } from "../../formats/wording.ts";
import type { PanelContext } from "../../kit/figure/figure.ts";
import type { Study } from "./study.ts";
import type { Upload } from "./upload.ts";

type Context = PanelContext<{ keys: "sample" | "search" | "yours" }, Study, Upload>;

const pasted = (text: string): Upload => ({ file: new File([text], "Pasted text") });

function acceptPastes(figure: HTMLElement, { openFiles, offerInput }: Context): void {
  figure.onpaste = (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      return openFiles(files);
    }
    const text = event.clipboardData?.getData("text/plain");
    const typing = (event.target as Element).matches("textarea, input:not([type=file])");
    if (text && !typing) offerInput(pasted(text));
  };
}

export function fileButton(
  text: string,
  take: (files: FileList) => void,
  multiple = false,
): TemplateResult {
  const change = ({ target }: Event): void => {
    const input = target as HTMLInputElement;
    if (input.files?.length) take(input.files);
    // Otherwise choosing the same file again, after mending it, would do nothing.
    input.value = "";
  };
  return html`<label class="action chooser"
    >${text}<input type="file" ?multiple=${multiple} @change=${change}
  /></label>`;
}

export function intake(context: Context): TemplateResult {
  const { values, input, set, offerInput, openFiles } = context;
  // On the first render, the panel is not yet inside the figure.
  const listen = (panel?: Element): void =>
    queueMicrotask(() => {
      const figure = panel?.closest<HTMLElement>(".mm");
      if (figure) acceptPastes(figure, context);
    });
  const boxOf = ({ target }: Event): HTMLElement | null | undefined =>
    (target as Element).closest(".intake")?.querySelector<HTMLElement>(".paste");
  const toggle = (event: Event): void => {
    const hidden = boxOf(event)?.toggleAttribute("hidden");
    (event.currentTarget as Element).setAttribute("aria-expanded", String(!hidden));
    boxOf(event)?.querySelector("textarea")?.focus();
  };
  const submit = (event: Event): void =>
    offerInput(pasted(boxOf(event)?.querySelector("textarea")?.value ?? ""));

  return html`<div class="intake" ${ref(listen)}>
    <div class="row">
      ${fileButton("Choose a file", openFiles, true)}
      <button type="button" class="action" aria-expanded="false" @click=${toggle}>Paste</button>
      <button type="button" class="action" @click=${(): void => set({ keys: "sample" })}>
        Sample
      </button>
      <button type="button" class="action" @click=${(): void => set({ keys: "search" })}>
        Search example
      </button>
      ${
        input && values.keys !== "yours"
          ? html`<button type="button" class="action" @click=${(): void => set({ keys: "yours" })}>
              Back to ${shorten(input.file.name, 24)}
            </button>`
          : nothing
      }
      <span class="muted">
        Or drop .npy, .npz, .safetensors, Parquet, CSV or JSON here. It stays on your machine.
      </span>
    </div>
    <div class="paste" hidden>
      <textarea
        rows="5"
        wrap="off"
        spellcheck="false"
        aria-label="Keys, one a row"
        placeholder="cat, 0.8, 0.1, 0.3&#10;dog, 0.7, 0.2, 0.4&#10;car, -0.1, 0.9, 0.2"
      ></textarea>
      <button type="button" class="action" @click=${submit}>Measure these keys</button>
    </div>
  </div>`;
}
