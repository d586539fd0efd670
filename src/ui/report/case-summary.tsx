import type { ReactNode } from "react";
import { type EvalDescription, scoreLabel } from "../../report/eval-description.ts";
import { truthWarnings } from "../../report/run-warnings.ts";
import type { ScoredCase } from "../../report/score-case.ts";
import { formatScore } from "../../report/wording.ts";
import { Select } from "../components/fields.tsx";

interface CaseSummaryProps {
  readonly definition: EvalDescription;
  readonly scored: ScoredCase;
}

export function CaseSummary({ definition, scored }: CaseSummaryProps): ReactNode {
  const { scores, status, error, truthChanged } = scored;
  const warnings = [
    ...(scored.warnings ?? []),
    ...truthWarnings([{ ...scored, truthChanged: false }]),
  ];
  return (
    <>
      <dl className="case-scores">
        {Object.keys(definition.scores)
          .filter((name) => name in scores)
          .map((name) => (
            <div key={name} className={name === definition.primaryScore ? "primary" : undefined}>
              <dt>{scoreLabel(definition, name)}</dt>
              <dd>{formatScore(scores[name])}</dd>
            </div>
          ))}
      </dl>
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
