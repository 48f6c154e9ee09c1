export type Theme = "system" | "light" | "dark";

export const THEME_KEY = "envcurator-theme";
export const THEME_EVENT = "envcurator-theme";

/** Runs before the first paint, so that a dark page never flashes white. */
export const APPLY_THEME_SCRIPT = `{
  const system = matchMedia("(prefers-color-scheme: dark)");
  const apply = () => {
    document.documentElement.dataset.theme = localStorage.getItem("${THEME_KEY}") ?? (system.matches ? "dark" : "light");
  };
  apply();
  system.addEventListener("change", apply);
  addEventListener("${THEME_EVENT}", apply);
}`;
