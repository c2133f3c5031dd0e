/** The model that a page's figures share, and what a figure adds to its outline to use it. */
import type { TemplateResult } from "lit-html";
import type { Outline, Shared } from "../figure/figure.ts";
import type { Params } from "../figure/params.ts";
import { besideScript } from "../load/beside.ts";
import { loadCode } from "../load/code.ts";
import { BUTTON_STYLES, modelButton } from "./button.ts";
import { MAP_STYLES } from "./map.ts";
import { MODEL_PANEL } from "./panel.ts";
import { SharedModel } from "./shared-model.ts";

const sources = (): Promise<typeof import("../../engine/model/sources/find.ts")> =>
  loadCode(() => import("../../engine/model/sources/find.ts"));

export const pageModel = new SharedModel({
  find: async (signal) =>
    await (await sources()).findModel({ beside: besideScript("model/"), signal }),
  forget: async () => await (await sources()).forgetModel(),
  async start(load, watch) {
    const { signal } = watch;
    const { startModel } = await loadCode(() => import("../../engine/model/model.ts"), { signal });
    return await startModel(load, watch);
  },
});

interface Additions {
  shared: Shared;
  panel: NonNullable<Outline["panel"]> & { render: () => TemplateResult };
}

/** Adds the model's button. `compute` then runs again whenever `pageModel.current` comes or goes. */
export function withModel<P extends Params>(
  outline: Outline<P>,
  styles = "",
): Omit<Outline<P>, "run" | "panel"> & Additions {
  return {
    ...outline,
    shared: pageModel,
    presetsLabel: () => (pageModel.current ? "Examples" : "Recorded"),
    panel: { ...(outline.panel ?? MODEL_PANEL), render: () => modelButton(pageModel) },
    styles: (outline.styles ?? "") + BUTTON_STYLES + MAP_STYLES + styles,
  };
}
