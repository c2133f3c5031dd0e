/** The theme that the reader has picked over the system's. */
import { replaceDarkReader } from "../kit/host/dark-reader.ts";

const STORAGE_KEY = "matrix-memory-theme";

export type Theme = "light" | "dark";

function wear(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  // This colours the window while the style sheet is still on its way.
  document.querySelector("meta[name=color-scheme]")?.setAttribute("content", theme);
}

export function wearStoredTheme(): void {
  try {
    const theme = localStorage.getItem(STORAGE_KEY);
    if (theme === "light" || theme === "dark") wear(theme);
  } catch {
    // Storage is blocked, so the system's theme stands.
  }
}

export function chooseTheme(theme: Theme): void {
  wear(theme);
  try {
    localStorage.setItem(STORAGE_KEY, theme);
  } catch {
    // The choice then lasts as long as the page.
  }
}

/** The page follows the system's theme until the reader picks the other one. */
export function offerThemes(): void {
  const { dataset } = document.documentElement;
  const button = document.querySelector(".theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const isDark = (): boolean => (dataset.theme ? dataset.theme === "dark" : system.matches);
  const reflect = (): void => button?.setAttribute("aria-pressed", String(isDark()));
  const catchUp = (): void => {
    wearStoredTheme();
    reflect();
  };
  button?.addEventListener("click", () => {
    chooseTheme(isDark() ? "light" : "dark");
    reflect();
  });
  system.addEventListener("change", reflect);
  // The choice may change in another tab, or on another page while this one waits for Back.
  addEventListener("storage", catchUp);
  addEventListener("pageshow", catchUp);
  replaceDarkReader(() => {
    wear("dark");
    catchUp();
  });
  catchUp();
}
