import type { ReactNode } from "react";
import { type EvalDescription, scoreLabel } from "../../report/eval-description.ts";
import { truthWarnings } from "../../report/run-warnings.ts";
import type { ScoredCase } from "../../report/score-case.ts";
import { formatScore } from "../../report/wording.ts";
import { Select } from "../components/fields.tsx";

interface FiguresProps {
  /** By name. One without a value is left out. */
  readonly figures: Readonly<Record<string, string | false | undefined>>;
  readonly primary?: string;
}

export function Figures({ figures, primary }: FiguresProps): ReactNode {
  const given = Object.entries(figures).filter(([, value]) => value);
  return (
    <dl className="case-scores">
      {given.map(([name, value]) => (
        <div key={name} className={name === primary ? "primary" : undefined}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}

interface CaseSummaryProps {
  readonly definition: EvalDescription;
  readonly scored: ScoredCase;
}

export function CaseSummary({ definition, scored }: CaseSummaryProps): ReactNode {
  const { scores, status, error, truthChanged } = scored;
  const figures = Object.keys(definition.scores)
    .filter((name) => name in scores)
    .map((name) => [scoreLabel(definition, name), formatScore(scores[name])]);
  const warnings = [
    ...(scored.warnings ?? []),
    ...truthWarnings([{ ...scored, truthChanged: false }]),
  ];
  return (
    <>
      <Figures
        figures={Object.fromEntries(figures)}
        primary={scoreLabel(definition, definition.primaryScore)}
      />
      {status === "missing" && (
        <p className="notice bad">This case did not run, and scores as failed.</p>
      )}
      {status === "failed" && (
        <p className="notice bad">
          Failed ({error?.kind}): {error?.message}
        </p>
      )}
      {warnings.length > 0 && <p className="notice warn">{warnings.join(" ")}</p>}
      {truthChanged && <p className="muted small">The labels have changed since this case ran.</p>}
    </>
  );
}

interface RepeatChoiceProps {
  readonly count: number;
  readonly value: number;
  readonly onChange: (repeat: number) => void;
}

export function RepeatChoice({ count, value, onChange }: RepeatChoiceProps): ReactNode {
  if (count < 2) return null;
  return (
    <Select
      aria-label="Repeat"
      options={[...Array(count).keys()].map((repeat) => [
        repeat,
        `Repeat ${repeat + 1} of ${count}`,
      ])}
      value={value}
      onChange={(repeat) => onChange(Number(repeat))}
    />
  );
}
