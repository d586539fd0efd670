import type { ReactNode } from "react";
import type { AbridgedComparison } from "../../decide/abridge-comparison.ts";
import type { Excerpt } from "../../decide/excerpt.ts";
import type { RowChange } from "../../decide/row-changes.ts";
import type { EvalDescription } from "../../report/eval-description.ts";
import { formatDifference, formatScore } from "../../report/wording.ts";
import { type Option, Select } from "../components/fields.tsx";
import { Anchor } from "./anchor.tsx";
import { DataTable } from "./data-table.tsx";
import { Panel, RunName } from "./panel.tsx";
import { PromptChanges } from "./prompt-changes.tsx";
import { type NamedRun, runOptions } from "./run-names.ts";
import { useShown } from "./use-shown.tsx";

const ROWS_AT_FIRST = 12;
const TONES = { better: "good", worse: "bad", unclear: "info" } as const;

type Choice = { readonly a: string; readonly b: string; readonly score: string };

interface ChoiceProps {
  readonly definition: EvalDescription;
  readonly runs: readonly NamedRun[];
  readonly value: Choice;
  readonly onChange: (choice: Choice) => void;
}

export function ComparisonChoice({ definition, runs, value, onChange }: ChoiceProps): ReactNode {
  const select = (name: keyof Choice, label: string, options: readonly Option[]): ReactNode => (
    <label className="check">
      <span className="muted">{label}</span>
      <Select
        options={options}
        value={value[name]}
        onChange={(id) => onChange({ ...value, [name]: id })}
      />
    </label>
  );
  const choices = runOptions(runs);
  return (
    <div className="cluster">
      {select("a", "Run A", choices)}
      {select("b", "Run B", choices)}
      <button type="button" onClick={() => onChange({ ...value, a: value.b, b: value.a })}>
        Swap
      </button>
      {select(
        "score",
        "Score",
        Object.entries(definition.scores).map(([name, { label }]) => [name, label]),
      )}
    </div>
  );
}

function notesOn({ items, total }: Excerpt<unknown>): string[] {
  const hidden = total - items.length;
  return hidden > 0 ? [`${hidden} more are in the output of "recbench compare --json".`] : [];
}

interface RowChangesProps {
  readonly title: string;
  readonly changes: Excerpt<RowChange>;
  readonly linkTo: (change: RowChange) => string;
}

function RowChanges({ title, changes, linkTo }: RowChangesProps): ReactNode {
  const [shown, more] = useShown(changes.items, ROWS_AT_FIRST);
  return (
    <Panel title={`${title} (${changes.total})`} notes={notesOn(changes)} actions={more}>
      {shown.length === 0 && <p className="muted">None.</p>}
      <table>
        <tbody>
          {shown.map((change) => (
            <tr key={`${change.caseId}:${change.key}`}>
              <td>
                <Anchor to={linkTo(change)}>{change.label}</Anchor>
                <div className="muted small">{change.caseId}</div>
              </td>
              <td>
                {change.critical && <span className="badge bad">critical</span>} {change.error}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

interface ComparisonViewProps {
  readonly comparison: AbridgedComparison;
  readonly linkTo: (runId: string, caseId: string, row?: string) => string;
}

export function ComparisonView({ comparison, linkTo }: ComparisonViewProps): ReactNode {
  const { a, b, verdict, sentences, sides, fixed, broken, differing } = comparison;
  const [finding, ...evidence] = sentences;
  const [documents, more] = useShown(differing.items, ROWS_AT_FIRST);
  return (
    <>
      <section className={`notice ${TONES[verdict]}`} aria-label="Verdict">
        <h2>{finding}</h2>
        <p>{evidence.join(" ")}</p>
      </section>
      <DataTable table={sides} />
      <DataTable table={comparison.options} />
      <PromptChanges prompts={comparison.prompts} />
      <div className="charts">
        {comparison.patterns.map((table) => (
          <DataTable key={table.title} table={table} />
        ))}
      </div>
      <div className="charts">
        <RowChanges
          title="Broken in B"
          changes={broken}
          linkTo={({ caseId, key }) => linkTo(b.id, caseId, key)}
        />
        <RowChanges
          title="Fixed in B"
          changes={fixed}
          linkTo={({ caseId, key }) => linkTo(a.id, caseId, key)}
        />
      </div>
      {documents.length > 0 && (
        <Panel
          title={`Cases that differ (${differing.total})`}
          notes={notesOn(differing)}
          lead="The largest change first"
          actions={more}
        >
          <table>
            <thead>
              <tr>
                <th>Case</th>
                {[a, b].map(({ id, label, models }) => (
                  <th key={id} className="number">
                    <RunName label={label} model={models.join(", ")} />
                  </th>
                ))}
                <th className="number">B − A</th>
              </tr>
            </thead>
            <tbody>
              {documents.map(({ caseId, first, second, difference }) => (
                <tr key={caseId}>
                  <td>{caseId}</td>
                  <td className="number">
                    <Anchor to={linkTo(a.id, caseId)}>{formatScore(first)}</Anchor>
                  </td>
                  <td className="number">
                    <Anchor to={linkTo(b.id, caseId)}>{formatScore(second)}</Anchor>
                  </td>
                  <td className="number">{formatDifference(difference)}</td>
                </tr>
              ))}
            </tbody>
          </table>
        </Panel>
      )}
    </>
  );
}
