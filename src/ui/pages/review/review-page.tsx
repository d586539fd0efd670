import "./review.css";
import type { ReactNode } from "react";
import { Link, Navigate, useParams } from "react-router";
import { api } from "../../api/client.ts";
import { RUN_SOURCES, useApi } from "../../api/query-client.ts";
import { reviewUrl, useAddress, useBoards } from "../../api/reports.ts";
import { Empty, Loaded } from "../../components/states.tsx";
import { CasesView } from "./cases-view.tsx";
import { FixNotice } from "./fix-notice.tsx";
import { ReviewBar } from "./review-bar.tsx";
import { SuspectsView } from "./suspects-view.tsx";
import { useLabelFix } from "./use-label-fix.ts";

function LatestRun(): ReactNode {
  return (
    <Loaded query={useBoards()}>
      {({ boards: [board] }) =>
        board ? (
          <Navigate to={reviewUrl(board.latestRun, {})} replace />
        ) : (
          <Empty title="There is no run to review yet">
            <Link className="button primary" to="/run">
              Start one
            </Link>
          </Empty>
        )
      }
    </Loaded>
  );
}

function Review({ runId }: { readonly runId: string }): ReactNode {
  const address = useAddress();
  const fixer = useLabelFix();
  const { kind, search, page, case: caseId, queue, heldOut } = address.view;
  // Spelt as on arrival, so that naming the first page in the address fetches nothing again.
  const askedPage = page === "1" ? undefined : page;
  const query = useApi(
    api.runs[":run"].report.cases,
    {
      param: { run: runId },
      query: {
        ...address.comparator,
        kind,
        search,
        heldOut,
        page: askedPage,
        case: page ? undefined : caseId,
      },
    },
    RUN_SOURCES,
    { keepPrevious: true },
  );
  return (
    <Loaded query={query}>
      {(list) => (
        <div className="review">
          <title>{`Review ${list.run.name ?? list.run.strategy} · recbench`}</title>
          <ReviewBar list={list} address={address} />
          {queue ? (
            <SuspectsView fixer={fixer} list={list} address={address} />
          ) : (
            <CasesView
              fixer={fixer}
              list={list}
              isStale={query.isPlaceholderData}
              address={address}
            />
          )}
          <FixNotice fixer={fixer} />
        </div>
      )}
    </Loaded>
  );
}

export function ReviewPage(): ReactNode {
  const { runId } = useParams();
  return runId ? <Review key={runId} runId={runId} /> : <LatestRun />;
}
