import type { KeyboardEvent, ReactNode } from "react";
import type { FieldVerdict, Verdict } from "../../core/verdict.ts";
import { OutcomeBadge } from "./outcome-badge.tsx";
import { reveal } from "./reveal.ts";
import { hasRemarks, VerdictRemarks } from "./verdict-remarks.tsx";

/** Any further field is shown beneath its row, and only where it differs. */
const MOST_COLUMNS = 4;
/** A range or a unit is misread when it wraps. */
const LONGEST_UNBROKEN = 14;

export interface DiffProps {
  readonly verdicts: readonly Verdict[];
  /** Controls that act on a verdict. */
  readonly actionsOf?: ((verdict: Verdict) => ReactNode) | undefined;
}

export interface Selection {
  /** A verdict's key. */
  readonly selected: string | undefined;
  readonly onSelect: (key: string) => void;
}

function isPair({ outcome, expected, actual }: Verdict): boolean {
  if (outcome === "out-of-scope") return Boolean(expected && actual);
  return outcome !== "missed" && outcome !== "invented";
}

/** As in a cumulative report, or where the pipeline has read another day. */
export function hasSeveralDates(verdicts: readonly Verdict[]): boolean {
  const dates = verdicts.flatMap(({ fields: { date } }) => [date?.expected, date?.actual]);
  return new Set(dates.filter(Boolean)).size > 1;
}

function Difference({ field: { expected, actual } }: { readonly field: FieldVerdict }): ReactNode {
  return (
    <>
      <div className="expected">
        <span className="visually-hidden">expected </span>
        {expected || <i>none</i>}
      </div>
      <div className="actual">
        <span className="visually-hidden">read as </span>
        {actual || <i>none</i>}
      </div>
    </>
  );
}

function Cell({ verdict, name }: { readonly verdict: Verdict; readonly name: string }): ReactNode {
  const field = verdict.fields[name];
  if (!field) return <td />;
  const { expected, actual, agrees } = field;
  const isShort = [expected, actual].every((text) => (text?.length ?? 0) <= LONGEST_UNBROKEN);
  const className = isShort && name !== "name" ? "short" : "long";
  if (!isPair(verdict)) return <td className={className}>{expected ?? actual}</td>;
  // Many pipelines read no dates, and to mark every row would hide the dates that are wrong.
  if (name === "date" && !actual) {
    return (
      <td className={className}>
        {expected}
        <div className="muted small">not read</div>
      </td>
    );
  }
  return (
    <td className={className}>
      {agrees ? expected : <Difference field={field} />}
      {agrees && actual && actual !== expected && <div className="muted small">≈ {actual}</div>}
    </td>
  );
}

function stepByArrow(event: KeyboardEvent<HTMLElement>): void {
  const { currentTarget: row, key } = event;
  const sibling = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[key];
  if (!(sibling instanceof HTMLElement)) return;
  event.preventDefault();
  sibling.focus();
}

/** One verdict a line. A wrong field shows the label above what was read. */
export function RowDiff({
  verdicts,
  selected,
  onSelect,
  actionsOf,
  showsDates,
}: DiffProps & Selection & { readonly showsDates: boolean }): ReactNode {
  const names = new Set(verdicts.flatMap(({ fields }) => Object.keys(fields)));
  const columns = [...names].slice(0, MOST_COLUMNS);
  if (showsDates && !columns.includes("date")) columns.push("date");
  const entry = verdicts.find(({ key }) => key === selected) ?? verdicts[0];
  return (
    <table className={showsDates ? "row-diff dated" : "row-diff"} aria-label="Row diff">
      <thead>
        <tr>
          <th>Outcome</th>
          {columns.map((name) => (
            <th key={name}>{name.replaceAll("_", " ")}</th>
          ))}
        </tr>
      </thead>
      {verdicts.map((verdict) => {
        const { key, outcome, fields } = verdict;
        const isSelected = key === selected;
        const actions = isSelected && actionsOf?.(verdict);
        // What differs in a correct row is in no score, so it waits until the row is selected.
        const showsFurther = isPair(verdict) && (isSelected || outcome !== "correct");
        const further = Object.entries(showsFurther ? fields : {}).filter(
          ([name, { agrees }]) => !agrees && !columns.includes(name),
        );
        return (
          <tbody
            key={key}
            ref={isSelected ? reveal : undefined}
            aria-current={isSelected}
            tabIndex={verdict === entry ? 0 : -1}
            onFocus={() => onSelect(key)}
            onKeyDown={stepByArrow}
          >
            <tr>
              <td>
                <OutcomeBadge outcome={outcome} />
              </td>
              {columns.map((name) => (
                <Cell key={name} verdict={verdict} name={name} />
              ))}
            </tr>
            {(hasRemarks(verdict) || further.length > 0 || actions) && (
              <tr>
                <td />
                <td colSpan={columns.length}>
                  <div className="cluster">
                    <VerdictRemarks verdict={verdict} />
                    {further.map(([name, field]) => (
                      <div key={name} className="cluster small">
                        <span className="muted">{name}</span>
                        <Difference field={field} />
                      </div>
                    ))}
                    {actions}
                  </div>
                </td>
              </tr>
            )}
          </tbody>
        );
      })}
    </table>
  );
}
