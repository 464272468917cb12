"use client";

import { Monitor, Moon, Sun } from "lucide-react";
import { useEffect, useState } from "react";
import { IconButton } from "@/components/ui/button";
import { applyTheme, parseTheme, THEMES, type Theme } from "@/lib/client/theme";
import { sentenceCase } from "@/lib/display/format";

const ICONS = { system: Monitor, light: Sun, dark: Moon };

export function ThemeToggle() {
  const [current, setCurrent] = useState<Theme>();
  useEffect(() => setCurrent(parseTheme(document.documentElement.dataset.theme)), []);
  return (
    <fieldset aria-label="Theme" className="flex gap-0.5">
      {THEMES.map((theme) => (
        <IconButton
          key={theme}
          size="sm"
          icon={ICONS[theme]}
          label={`${sentenceCase(theme)} theme`}
          aria-pressed={theme === current}
          onClick={() => {
            applyTheme(theme);
            setCurrent(theme);
          }}
        />
      ))}
    </fieldset>
  );
}
