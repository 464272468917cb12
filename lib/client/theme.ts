import { rememberInCookie } from "./cookie";

export const THEMES = ["system", "light", "dark"] as const;
export type Theme = (typeof THEMES)[number];

export const THEME_COOKIE = "hookscope-theme";

export const parseTheme = (value: string | undefined): Theme => THEMES.find((theme) => theme === value) ?? "system";

export function applyTheme(theme: Theme): void {
  document.documentElement.dataset.theme = theme;
  rememberInCookie(THEME_COOKIE, theme);
}
