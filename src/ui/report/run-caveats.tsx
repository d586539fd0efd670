import type { ReactNode } from "react";
import { describeReuse, type ReuseTotals } from "../../report/reuse-counts.ts";
import type { Totals } from "../../report/run-totals.ts";

/** Stands under a score that is not that of a whole run without failures. */
export function ScoreCaveats({
  failed,
  notRun,
  removed,
}: Pick<Totals, "failed" | "notRun" | "removed">): ReactNode {
  return (
    <div className="caveats">
      {failed > 0 && <span className="badge bad">{failed} failed</span>}
      {notRun > 0 && <span className="badge warn">{notRun} not run</span>}
      {removed > 0 && (
        <span
          className="badge warn"
          title="Gone from the dataset. Each is scored against the labels stored with the run, or left out if there are none."
        >
          {removed} removed
        </span>
      )}
    </div>
  );
}

/** Stands under a cost that was not paid this time, or is known for a part of the run only. */
export function CostCaveats(totals: Pick<Totals, "cases" | "notRun"> & ReuseTotals): ReactNode {
  const { cases, notRun } = totals;
  return (
    <div className="caveats">
      {describeReuse(totals).map(({ text, meaning }) => (
        <span key={text} className="badge" title={meaning}>
          {text}
        </span>
      ))}
      {notRun > 0 && <span className="badge warn">{`on ${cases - notRun} of ${cases}`}</span>}
    </div>
  );
}
