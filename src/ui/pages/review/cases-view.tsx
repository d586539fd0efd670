import { type ReactNode, useEffect, useState } from "react";
import { Link } from "react-router";
import { count, formatScore } from "../../../report/wording.ts";
import type { ListedCase } from "../../../server/reports/case-list.ts";
import type { Query } from "../../api/reports.ts";
import { AddressHeldOut } from "../../components/address-held-out.tsx";
import { type Option, Select } from "../../components/fields.tsx";
import { Pager } from "../../components/pager.tsx";
import { Empty, Loading } from "../../components/states.tsx";
import { CaseView } from "./case-view.tsx";
import { Entries, ListWarnings } from "./entries.tsx";
import { ListTabs, type ReviewProps } from "./review-bar.tsx";
import type { LabelFixer } from "./use-label-fix.ts";
import type { Step } from "./use-step-keys.ts";

const FROM_THE_TOP = { page: undefined, case: undefined, row: undefined, repeat: undefined };

function Remark({ status, score, errors, critical }: ListedCase): ReactNode {
  if (status !== "ok")
    return <span className="badge bad">{status === "missing" ? "not run" : "failed"}</span>;
  if (score === null) return "no labels";
  return (
    <>
      {errors > 0 ? count(errors, "error") : "no errors"}
      {critical > 0 && <span className="alarming"> · {critical} critical</span>}
    </>
  );
}

function Filters({ list, address }: ReviewProps): ReactNode {
  const { kind = "", search } = address.view;
  const kinds = Object.entries({ ...(kind && { [kind]: 0 }), ...list.kinds })
    .sort(([, first], [, second]) => second - first)
    .map(([name, cases]): Option => [name, `${name === "error" ? "any error" : name} (${cases})`]);
  return (
    <div className="stack filters">
      <Select
        aria-label="Error kind"
        options={[["", "All cases, worst first"], ...kinds]}
        value={kind}
        onChange={(chosen) => address.go({ ...FROM_THE_TOP, kind: chosen, rows: undefined })}
      />
      <input
        type="search"
        aria-label="Find a case"
        placeholder="Find a case"
        defaultValue={search}
        onChange={({ target }) => address.go({ ...FROM_THE_TOP, search: target.value }, true)}
      />
    </div>
  );
}

/** A fix moves its case down the list, and "next" must still mean the one that was next before it. */
function useOrderOnArrival(
  arrival: string,
  cases: readonly ListedCase[],
  isStale: boolean,
): readonly ListedCase[] {
  const [kept, setKept] = useState<{ arrival: string; cases: readonly ListedCase[] }>();
  const isKept = kept?.arrival === arrival;
  if (!isKept && !isStale) setKept({ arrival, cases });
  return isKept ? kept.cases : cases;
}

interface CasesViewProps extends ReviewProps {
  /** The list is still that of the last address. */
  readonly isStale: boolean;
  readonly fixer: LabelFixer;
}

export function CasesView({ list, address, isStale, fixer }: CasesViewProps): ReactNode {
  const { cases, page, pages, warnings } = list;
  const { kind, search, repeat = 0 } = address.view;
  const caseId = address.view.case ?? (isStale ? undefined : cases[0]?.caseId);
  const opening = (id: string): Query => ({ ...FROM_THE_TOP, page, case: id });
  // The address names the case, or a fix that reorders the list would swap it for another.
  useEffect(() => {
    if (!address.view.case && caseId) address.go({ case: caseId, page }, true);
  });

  const arrival = JSON.stringify([caseId, kind, search, address.comparator, list.heldOut]);
  const order = useOrderOnArrival(arrival, cases, isStale);
  const step: Step = (by) => {
    // A run that is still going adds cases.
    const known = new Set(order.map((listed) => listed.caseId));
    const all = [...order, ...cases.filter((listed) => !known.has(listed.caseId))];
    const next = all[all.findIndex((listed) => listed.caseId === caseId) + by];
    if (next) address.go(opening(next.caseId));
    else if (page + by >= 1 && page + by <= pages) address.go({ ...FROM_THE_TOP, page: page + by });
  };
  return (
    <>
      <aside className="review-list">
        <ListTabs address={address} />
        <Filters list={list} address={address} />
        <AddressHeldOut heldOut={list.heldOut} />
        <Entries label="Cases" place={cases.findIndex((listed) => listed.caseId === caseId)}>
          {cases.map((listed) => (
            <Link
              key={listed.caseId}
              to={address.urlWith(opening(listed.caseId))}
              aria-current={listed.caseId === caseId}
              title={listed.caseId}
            >
              <span className="truncate">{listed.caseId}</span>
              <strong>{listed.score !== null && formatScore(listed.score)}</strong>
              <span className="muted small">
                <Remark {...listed} />
              </span>
            </Link>
          ))}
        </Entries>
        <Pager
          page={page}
          pages={pages}
          onChange={(next) => address.go({ ...FROM_THE_TOP, page: next })}
        />
        <ListWarnings warnings={warnings} />
      </aside>
      {caseId ? (
        <CaseView
          key={caseId}
          definition={list.eval}
          target={{ runId: list.run.id, caseId }}
          repeats={list.run.repeats}
          repeat={Number(repeat)}
          row={address.view.row}
          address={address}
          fixer={fixer}
          step={step}
        />
      ) : isStale ? (
        <Loading />
      ) : (
        <Empty
          title={list.run.status === "running" ? "No case has finished yet" : "No case matches"}
        />
      )}
    </>
  );
}
