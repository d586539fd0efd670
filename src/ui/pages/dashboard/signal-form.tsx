import type { UseQueryResult } from "@tanstack/react-query";
import type { FormEvent, ReactNode } from "react";
import type { Warned } from "../../../project/load-analyses.ts";
import type { Section } from "../../../report/section.ts";
import type { RunChoice } from "../../../server/reports/run-choices.ts";
import { api } from "../../api/client.ts";
import { useScores } from "../../api/reports.ts";
import { Field, type Option, SelectField } from "../../components/fields.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { nameWithModel } from "../../report/run-names.ts";
import { SectionView } from "../../report/section-view.tsx";
import { Warnings } from "../../report/warnings.tsx";

const LIKELY_SIGNALS = ["confidence", "agreement"];

interface SignalChoice {
  /** Empty until one is chosen. `printed` never is unasked, since it may start minutes of OCR. */
  readonly signal: string;
  readonly field: ReactNode;
}

export function useSignalChoice(
  run: string,
  runs: readonly RunChoice[],
  asked: string | undefined,
  onChange: (signal: string) => void,
): SignalChoice {
  const { data } = useScores(api.runs[":run"].report.signals, { param: { run } }, run !== "");
  const stored = data?.stored ?? [];
  const others = data?.canAgree ? runs.filter(({ id }) => id !== run) : [];
  const known: [string, string][] = [
    ...stored.map((key): [string, string] => [key, key]),
    ...(data?.canCheckPrint ? [["printed", "printed (reads the pages)"] as [string, string]] : []),
    ...others.map((other): [string, string] => [
      `agreement:${other.id}`,
      `agreement with ${nameWithModel(other)}`,
    ]),
  ];
  const signal = asked ?? LIKELY_SIGNALS.find((key) => stored.includes(key)) ?? "";
  const isListed = known.some(([value]) => value === signal);
  const options: Option[] = isListed ? known : [[signal, signal || "Choose…"], ...known];
  return {
    signal,
    field: <SelectField label="Signal" options={options} value={signal} onChange={onChange} />,
  };
}

interface ShareFieldProps {
  readonly label: string;
  readonly value: string;
  readonly onChange: (value: string) => void;
}

/** It reports a figure once it is whole, so that typing 0.05 does not ask about 0 and 0.0 first. */
export function ShareField({ label, value, onChange }: ShareFieldProps): ReactNode {
  const report = (input: HTMLInputElement | null): void => {
    if (input?.reportValidity() && input.value !== value) onChange(input.value);
  };
  const submit = (event: FormEvent<HTMLFormElement>): void => {
    event.preventDefault();
    report(event.currentTarget.querySelector("input"));
  };
  return (
    <form onSubmit={submit}>
      <Field label={label}>
        <input
          key={value}
          type="number"
          required
          min={0}
          max={1}
          step="any"
          defaultValue={value}
          onBlur={({ target }) => report(target)}
        />
      </Field>
    </form>
  );
}

interface SignalResultProps {
  readonly signal: string;
  readonly query: UseQueryResult<Section & Warned>;
}

export function SignalResult({ signal, query }: SignalResultProps): ReactNode {
  if (signal === "")
    return <Empty title="Choose a signal that tells sure rows from doubtful ones" />;
  return (
    <>
      {signal === "printed" && (query.isPending || query.isPlaceholderData) && (
        <p className="notice info">Reading the pages. A scan takes some seconds the first time.</p>
      )}
      <div className="stack board-content" aria-busy={query.isPlaceholderData}>
        <Loaded query={query}>
          {(section) => (
            <>
              <Warnings warnings={section.warnings} />
              <SectionView section={section} />
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
