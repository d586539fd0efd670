import type { ReactNode } from "react";
import { Link } from "react-router";
import { UPLOADS } from "../../../core/uploads.ts";
import type { Report } from "../../../report/build-report.ts";
import type { Board } from "../../../server/reports/boards.ts";
import { api } from "../../api/client.ts";
import { useScores, withQuery } from "../../api/reports.ts";
import { AddressHeldOut } from "../../components/address-held-out.tsx";
import { AddressSwitches } from "../../components/address-switches.tsx";
import { Empty, ErrorNotice, Loaded } from "../../components/states.tsx";
import { Tabs } from "../../components/tabs.tsx";
import { Overview } from "../../report/overview.tsx";
import { ReportTables } from "../../report/report-tables.tsx";
import { Warnings } from "../../report/warnings.tsx";
import { CompareView } from "./compare-view.tsx";
import { ErrorsTab } from "./errors-tab.tsx";
import { HistoryView, useHistory } from "./history-view.tsx";
import { CascadeTab, TriageTab } from "./signal-tabs.tsx";
import { type BoardAddress, useBoardAddress } from "./use-board-address.ts";

const TABS = {
  "": "Leaderboard",
  history: "History",
  errors: "Errors",
  compare: "Compare",
  triage: "Triage",
  cascade: "Cascade",
  details: "Details",
};
const DETAILS = ["intervals", "diagnostics", "cost", "configurations", "dataset"] as const;

interface ViewProps {
  readonly report: Report;
  readonly address: BoardAddress;
}

function Selection({ report, address: { view, urlWith } }: ViewProps): ReactNode {
  if (!view.runs && !view.experiment) return null;
  const experiment = report.runs[0]?.experiment?.id ?? "";
  return (
    <p className="notice info">
      {view.experiment
        ? `This is the experiment ${experiment}, with its repeats pooled.`
        : "These are the runs that you ticked."}{" "}
      <Link to={urlWith({ runs: undefined, experiment: undefined })}>
        Show each strategy's latest full run
      </Link>
    </p>
  );
}

function Ranking({ report, address }: ViewProps): ReactNode {
  if (report.runs.length === 0) {
    return (
      <>
        <Warnings warnings={report.warnings} />
        <Empty title="No finished run to rank yet" />
      </>
    );
  }
  if (address.view.tab === "details") return <ReportTables report={report} names={DETAILS} />;
  return (
    <Overview
      report={report}
      linkToRun={address.reviewUrl}
      linkToCase={address.reviewUrl}
      heldOutNotice={<AddressHeldOut heldOut={report.heldOut} />}
    />
  );
}

export function BoardView({ board }: { readonly board: Board }): ReactNode {
  const address = useBoardAddress(board);
  const { view, scope, urlWith } = address;
  const query = useScores(api.reports.leaderboard, {
    query: { ...scope, runs: view.runs, experiment: view.experiment },
  });
  // Asked for here, so that it does not wait for the leaderboard.
  const history = useHistory(address);
  const current = Object.keys(TABS).find((tab) => tab === view.tab) ?? "";

  function content(report: Report): ReactNode {
    if (current === "history")
      return <HistoryView definition={report.eval} address={address} query={history} />;
    if (current === "errors") return <ErrorsTab report={report} address={address} />;
    if (current === "triage") return <TriageTab report={report} address={address} />;
    if (current === "cascade") return <CascadeTab report={report} address={address} />;
    if (current === "compare") return <CompareView report={report} address={address} />;
    return (
      <>
        <Selection report={report} address={address} />
        <Ranking report={report} address={address} />
      </>
    );
  }
  return (
    <>
      <div className="page-header board-bar">
        <Tabs label="Views" tabs={TABS} current={current} linkTo={(tab) => urlWith({ tab })} />
        {query.data ? (
          <AddressSwitches options={query.data.eval.comparators} />
        ) : (
          query.isError && (
            <Link to={withQuery("/", { eval: scope.eval, dataset: scope.dataset })}>
              Reset this view
            </Link>
          )
        )}
      </div>
      {board.dataset === UPLOADS && query.data?.documents.length === 0 && (
        <p className="notice info">
          Labels that you saved into another dataset do not count here. To rank strategies on them,{" "}
          <Link to={withQuery("/run", { eval: board.eval })}>run that dataset</Link>. Cached answers
          are not paid for again.
        </p>
      )}
      {query.data && <ErrorNotice error={query.error} />}
      <div className="stack board-content" aria-busy={query.isPlaceholderData}>
        <Loaded query={query}>{content}</Loaded>
      </div>
    </>
  );
}
