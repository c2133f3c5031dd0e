/** The ways a file gets in: dropped, chosen or pasted. */
import { html, nothing, type TemplateResult } from "lit-html";
import { ref } from "lit-html/directives/ref.js";
import { shorten } from "../../formats/wording.ts";
import type { PanelContext } from "../../kit/figure/figure.ts";
import type { Study } from "./study.ts";
import { replacing, type Upload } from "./upload.ts";

type Context = PanelContext<{ keys: "sample" | "search" | "yours" }, Study, Upload>;

const pasted = (text: string, current: Upload | undefined): Upload =>
  replacing(current, { file: new File([text], "Pasted text") });

const action = (text: string, act: () => void): TemplateResult =>
  html`<button type="button" class="action" @click=${act}>${text}</button>`;

/** A drop may have been meant another way, and nothing that it replaced is lost. */
function secondThoughts({ values, input, offered, error, set, offerInput }: Context): unknown {
  if (!input) return nothing;
  const name = (file: File): string => shorten(file.name, 24);
  if (values.keys !== "yours")
    return action(`Back to ${name(input.file)}`, () => set({ keys: "yours" }));
  const { replaced, file } = input;
  const { queries } = error !== undefined && offered?.file === file ? offered : input;
  return [
    replaced &&
      action(`Back to ${name(replaced.file)}`, () => offerInput(replacing(input, replaced))),
    replaced &&
      !queries &&
      action(`Search it with ${name(file)}`, () =>
        offerInput({ ...replaced, queries: file, answers: undefined, queryLabels: input.labels }),
      ),
    queries &&
      action(`Take ${name(queries)} as keys`, () =>
        offerInput(replacing(input, { file: queries })),
      ),
  ];
}

function acceptPastes(figure: HTMLElement, { input, openFiles, offerInput }: Context): void {
  figure.onpaste = (event) => {
    const files = [...(event.clipboardData?.files ?? [])];
    if (files.length > 0) {
      event.preventDefault();
      return openFiles(files);
    }
    const text = event.clipboardData?.getData("text/plain");
    const typing = (event.target as Element).matches("textarea, input:not([type=file])");
    if (text && !typing) offerInput(pasted(text, input));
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
  const { input, set, offerInput, openFiles } = context;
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
    offerInput(pasted(boxOf(event)?.querySelector("textarea")?.value ?? "", input));

  return html`<div class="intake" ${ref(listen)}>
    <div class="row">
      ${fileButton("Choose a file", openFiles, true)}
      <button type="button" class="action" aria-expanded="false" @click=${toggle}>Paste</button>
      ${action("Sample", () => set({ keys: "sample" }))}
      ${action("Search example", () => set({ keys: "search" }))} ${secondThoughts(context)}
      <span class="muted">
        Or drop .npy, .npz, .safetensors, .fvecs, Parquet, CSV or JSON here. It stays on your
        machine.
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
