import "./errors-view.css";
import type { ReactNode } from "react";
import type { AbridgedErrors } from "../../decide/errors/abridge-errors.ts";
import type { ErrorEntry } from "../../decide/errors/analyse-errors.ts";
import { describeEntry, formatGain, gainNote } from "../../decide/errors/error-tables.ts";
import { Pager } from "../components/pager.tsx";
import { Anchor } from "./anchor.tsx";
import type { ErrorChoice } from "./error-choice.tsx";
import { Panel } from "./panel.tsx";
import { useShown } from "./use-shown.tsx";

const PATTERNS_AT_FIRST = 8;

interface ErrorsViewProps {
  readonly errors: AbridgedErrors;
  readonly choice: ErrorChoice;
  readonly onChange: (change: ErrorChoice) => void;
  readonly linkTo: (error: ErrorEntry) => string;
}

function keyOf({ caseId, repeat, key, field, reason }: ErrorEntry): string {
  return JSON.stringify([caseId, repeat, key, field, reason]);
}

function Patterns({ errors, choice, onChange, linkTo }: ErrorsViewProps): ReactNode {
  const { items, total } = errors.patterns;
  const [shown, more] = useShown(items, PATTERNS_AT_FIRST);
  const hidden = total - items.length;
  const rest = hidden > 0 ? [`${hidden} smaller ones are in the output of "recbench errors".`] : [];
  return (
    <Panel
      title={`Patterns (${total})`}
      lead="The largest first"
      actions={more}
      notes={[gainNote(errors.score), ...rest]}
    >
      <table className="error-table">
        <thead>
          <tr>
            <th>Pattern</th>
            {["Errors", "Critical", "Cases", "Gain"].map((header) => (
              <th key={header} className="number">
                {header}
              </th>
            ))}
            <th>Examples</th>
          </tr>
        </thead>
        <tbody>
          {shown.map((pattern) => {
            const isChosen = pattern.description === choice.pattern;
            return (
              <tr key={pattern.description}>
                <td>
                  <strong>{pattern.description}</strong>
                  <div className="muted small">{pattern.advice}</div>
                </td>
                <td className="number">
                  <button
                    type="button"
                    title="List only these"
                    aria-pressed={isChosen}
                    onClick={() =>
                      onChange({ pattern: isChosen ? undefined : pattern.description })
                    }
                  >
                    {pattern.count}
                  </button>
                </td>
                <td className="number alarming">{pattern.critical || ""}</td>
                <td className="number">{pattern.cases}</td>
                <td className="number">{formatGain(pattern)}</td>
                <td className="small">
                  {pattern.examples.map((example) => (
                    <div key={keyOf(example)}>
                      <Anchor to={linkTo(example)}>{describeEntry(example)}</Anchor>
                    </div>
                  ))}
                </td>
              </tr>
            );
          })}
        </tbody>
      </table>
    </Panel>
  );
}

function ErrorList({ errors, choice, onChange, linkTo }: ErrorsViewProps): ReactNode {
  const { page, pages, repeats } = errors;
  const { items, total } = errors.errors;
  return (
    <Panel
      title={`Errors (${total})`}
      lead={
        choice.pattern && (
          <>
            {choice.pattern}{" "}
            <button type="button" onClick={() => onChange({ pattern: undefined })}>
              Show all
            </button>
          </>
        )
      }
      actions={
        <Pager page={page} pages={pages} onChange={(to) => onChange({ page: String(to) })} />
      }
    >
      <table className="error-table">
        <thead>
          <tr>
            {["Case", "Page", "Row", "Field", "Expected", "Got", "Kind"].map((header) => (
              <th key={header}>{header}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {items.map((error) => (
            <tr key={keyOf(error)}>
              <td>
                {error.caseId}
                {repeats > 1 && <span className="muted small"> repeat {error.repeat + 1}</span>}
              </td>
              <td>{error.page}</td>
              <td>
                <Anchor to={linkTo(error)}>{error.row ?? "The whole case"}</Anchor>
              </td>
              <td>{error.field}</td>
              <td>{error.expected && <span className="expected">{error.expected}</span>}</td>
              <td>{error.got && <span className="got">{error.got}</span>}</td>
              <td>
                {error.kind} {error.critical && <span className="badge bad">critical</span>}
                <div className="muted small">{error.reason}</div>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </Panel>
  );
}

export function ErrorsView(props: ErrorsViewProps): ReactNode {
  const { summary, patterns } = props.errors;
  return (
    <>
      <p className="notice info" role="status">
        {summary}
      </p>
      {patterns.total > 0 && (
        <>
          <Patterns {...props} />
          <ErrorList {...props} />
        </>
      )}
    </>
  );
}
