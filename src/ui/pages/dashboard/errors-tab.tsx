import type { ReactNode } from "react";
import type { Report } from "../../../report/build-report.ts";
import { api, path } from "../../api/client.ts";
import { reviewUrl, useScores, withQuery } from "../../api/reports.ts";
import { AddressHeldOut } from "../../components/address-held-out.tsx";
import { Empty, Loaded } from "../../components/states.tsx";
import { changeChoice, type ErrorChoice, ErrorChoices } from "../../report/error-choice.tsx";
import { ErrorsView } from "../../report/errors-view.tsx";
import { Warnings } from "../../report/warnings.tsx";
import type { BoardAddress } from "./use-board-address.ts";
import { useRunChoices } from "./use-run-choices.ts";

interface ErrorsTabProps {
  readonly report: Report;
  readonly address: BoardAddress;
}

export function ErrorsTab({ report, address }: ErrorsTabProps): ReactNode {
  const { view, comparator } = address;
  const runs = useRunChoices(report, address, [view.run]).data ?? [];
  const { run = report.leaderboard.rows[0]?.run.id ?? runs[0]?.id ?? "" } = view;
  const { kind, critical, search, pattern, page, heldOut } = view;
  const filter = { ...comparator, kind, critical, search, pattern, heldOut };
  const query = useScores(
    api.runs[":run"].report.errors,
    { param: { run }, query: { ...filter, page } },
    run !== "",
  );
  if (run === "") return <Empty title="No run to look into yet" />;
  const choice = { ...view, run };
  const change = (changed: ErrorChoice): void =>
    address.go(changeChoice(choice, changed), "search" in changed);
  return (
    <>
      <ErrorChoices runs={runs} kinds={query.data?.kinds} choice={choice} onChange={change}>
        <a className="button" href={withQuery(path`/api/runs/${run}/report/errors.csv`, filter)}>
          Download CSV
        </a>
      </ErrorChoices>
      <div className="stack board-content" aria-busy={query.isPlaceholderData}>
        <Loaded query={query}>
          {(errors) => (
            <>
              <Warnings warnings={errors.warnings} />
              <AddressHeldOut heldOut={errors.heldOut} />
              <ErrorsView
                errors={errors}
                choice={choice}
                onChange={change}
                linkTo={({ caseId, key, repeat }) =>
                  reviewUrl(errors.runId, {
                    case: caseId,
                    row: key,
                    repeat: repeat || undefined,
                    heldOut,
                    ...comparator,
                  })
                }
              />
            </>
          )}
        </Loaded>
      </div>
    </>
  );
}
