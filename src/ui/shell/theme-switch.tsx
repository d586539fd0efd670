import { type ReactNode, useLayoutEffect, useState } from "react";
import { Select } from "../components/fields.tsx";

const STORAGE_KEY = "recbench-theme";
const THEMES = Object.entries({ system: "System theme", light: "Light", dark: "Dark" });

export function ThemeSwitch(): ReactNode {
  const [theme, setTheme] = useState(() => localStorage.getItem(STORAGE_KEY) ?? "system");
  useLayoutEffect(() => {
    document.documentElement.dataset.theme = theme;
    localStorage.setItem(STORAGE_KEY, theme);
  }, [theme]);
  return (
    <Select
      className="quiet"
      aria-label="Theme"
      options={THEMES}
      value={theme}
      onChange={setTheme}
    />
  );
}
