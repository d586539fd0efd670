import type { ReactNode } from "react";
import { OutcomeBadge } from "./outcome-badge.tsx";
import type { DiffProps } from "./row-diff.tsx";
import { VerdictRemarks } from "./verdict-remarks.tsx";

/** One field a line, for answers that are not rows on a page. */
export function FieldDiff({ verdicts, actionsOf }: DiffProps): ReactNode {
  return verdicts.map((verdict) => (
    <section
      key={verdict.key}
      className="field-diff"
      tabIndex={-1}
      aria-label={verdict.label ?? verdict.key}
    >
      <header className="cluster">
        <OutcomeBadge outcome={verdict.outcome} />
        <h3>{verdict.label ?? verdict.key}</h3>
        <VerdictRemarks verdict={verdict} />
        <span className="spacer" />
        {actionsOf?.(verdict)}
      </header>
      <table>
        <thead>
          <tr>
            <th>Field</th>
            <th>Expected</th>
            <th>Answered</th>
          </tr>
        </thead>
        <tbody>
          {Object.entries(verdict.fields).map(([name, { expected, actual, agrees }]) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>
                <span className={agrees ? undefined : "expected"}>{expected ?? <i>none</i>}</span>
              </td>
              <td>
                <span className={agrees ? undefined : "actual"}>{actual ?? <i>none</i>}</span>
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </section>
  ));
}
