import type { ReactNode } from "react";
import { TextField, Tick } from "../../components/fields.tsx";
import { LangfuseTick } from "../../components/langfuse.tsx";
import { AMOUNTS, readAmount } from "./amounts.ts";
import type { AmountName, RunForm, Settings, TickName } from "./run-form.ts";
import type { ChangeForm } from "./use-run-form.ts";

interface RunSettingsProps {
  readonly form: RunForm;
  readonly change: ChangeForm;
}

export function RunSettings({ form: { settings, dataset }, change }: RunSettingsProps): ReactNode {
  const hasDataset = dataset !== undefined;
  const set = (changed: Settings): void =>
    change((now) => ({ settings: { ...now.settings, ...changed } }));

  function tick(name: TickName, label: string, fallback = false): ReactNode {
    return (
      <Tick checked={settings[name] ?? fallback} onChange={(checked) => set({ [name]: checked })}>
        {label}
      </Tick>
    );
  }

  function amount(name: AmountName): ReactNode {
    return (
      <TextField
        label={AMOUNTS[name].label}
        placeholder={AMOUNTS[name].placeholder}
        inputMode="decimal"
        aria-invalid={readAmount(name, settings[name]).problem !== undefined}
        value={settings[name] ?? ""}
        onChange={(text) => set({ [name]: text })}
      />
    );
  }

  return (
    <>
      <div className="option-grid">
        {amount("maxCostUsd")}
        {amount("timeoutSeconds")}
        {hasDataset && amount("limit")}
      </div>
      <div className="run-ticks">
        {hasDataset && tick("includeUnlabelled", "Also run cases without verified labels")}
        {hasDataset && tick("includeDrafts", "Score against drafts too")}
        {tick("cache", "Reuse cached answers", true)}
        <LangfuseTick checked={settings.langfuse} onChange={(langfuse) => set({ langfuse })} />
      </div>
    </>
  );
}
