"use client";

import { type LucideIcon, Monitor, Moon, Sun } from "lucide-react";
import { type ReactNode, useSyncExternalStore } from "react";
import { Segmented } from "@/components/ui/tabs";
import { THEME_EVENT, THEME_KEY, type Theme } from "./theme";

function option(value: Theme, Icon: LucideIcon, name: string): { value: Theme; label: ReactNode } {
  return { value, label: <Icon className="size-3.5" role="img" aria-label={name} /> };
}

const OPTIONS = [option("system", Monitor, "System"), option("light", Sun, "Light"), option("dark", Moon, "Dark")];

function subscribe(onChange: () => void): () => void {
  window.addEventListener(THEME_EVENT, onChange);
  return () => window.removeEventListener(THEME_EVENT, onChange);
}

function readTheme(): Theme {
  const stored = localStorage.getItem(THEME_KEY);
  return stored === "light" || stored === "dark" ? stored : "system";
}

function writeTheme(theme: Theme): void {
  if (theme === "system") localStorage.removeItem(THEME_KEY);
  else localStorage.setItem(THEME_KEY, theme);
  window.dispatchEvent(new Event(THEME_EVENT));
}

export function ThemeToggle(): ReactNode {
  const theme = useSyncExternalStore<Theme>(subscribe, readTheme, () => "system");
  return <Segmented label="Theme" value={theme} options={OPTIONS} onChange={writeTheme} />;
}
