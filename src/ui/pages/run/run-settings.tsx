import type { ReactNode } from "react";
import type { RunRequestBody } from "../../../server/run-request.ts";
import { LangfuseTick } from "../../components/langfuse.tsx";

export type Settings = Omit<RunRequestBody, "eval" | "dataset" | "strategies" | "cases">;

interface RunSettingsProps {
  readonly settings: Settings;
  readonly hasDataset: boolean;
  readonly onChange: (settings: Settings) => void;
}

export function RunSettings({ settings, hasDataset, onChange }: RunSettingsProps): ReactNode {
  function tick(
    key: "includeUnlabelled" | "includeDrafts" | "cache",
    label: string,
    fallback = false,
  ): ReactNode {
    return (
      <label className="check">
        <input
          type="checkbox"
          checked={settings[key] ?? fallback}
          onChange={({ target }) => onChange({ ...settings, [key]: target.checked })}
        />
        {label}
      </label>
    );
  }

  function amount(key: "limit" | "maxCostUsd", label: string): ReactNode {
    return (
      <label className="field">
        <span>{label}</span>
        <input
          type="number"
          min={0}
          step="any"
          placeholder="No limit"
          value={settings[key] ?? ""}
          onChange={({ target }) =>
            onChange({ ...settings, [key]: target.value === "" ? undefined : target.valueAsNumber })
          }
        />
      </label>
    );
  }

  return (
    <>
      <div className="option-grid">
        {amount("maxCostUsd", "Budget, USD")}
        {hasDataset && amount("limit", "First cases only")}
      </div>
      <div className="run-ticks">
        {hasDataset && tick("includeUnlabelled", "Also run cases without verified labels")}
        {hasDataset && tick("includeDrafts", "Score against drafts too")}
        {tick("cache", "Reuse cached answers", true)}
        <LangfuseTick
          checked={settings.langfuse}
          onChange={(langfuse) => onChange({ ...settings, langfuse })}
        />
      </div>
    </>
  );
}
