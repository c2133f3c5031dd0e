import { reasonOf } from "../text/words.ts";

export interface Export {
  file: string;
  content: string | Promise<Blob>;
  /** Whether the work behind it is unfinished. */
  partial: boolean;
}

export interface Download {
  label: string;
  /** Throws if there is nothing to save. */
  make: () => Export;
}

const TYPES: Record<string, string> = {
  svg: "image/svg+xml",
  csv: "text/csv",
  json: "application/json",
};

/** Hands a download to the browser, and gives the outcome in words. */
export async function save({ make }: Download): Promise<string> {
  try {
    const { file, content, partial } = make();
    const type = TYPES[file.split(".").pop() ?? ""] ?? "text/plain";
    const blob = typeof content === "string" ? new Blob([content], { type }) : await content;
    const anchor = document.createElement("a");
    anchor.href = URL.createObjectURL(blob);
    anchor.download = file;
    anchor.click();
    setTimeout(() => URL.revokeObjectURL(anchor.href), 10_000);
    return `Saved ${file}.${partial ? " It is partial: the work had not finished." : ""}`;
  } catch (error) {
    return reasonOf(error);
  }
}
