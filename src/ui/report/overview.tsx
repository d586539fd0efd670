import type { ReactNode } from "react";
import type { Report } from "../../report/build-report.ts";
import { tradeOffCharts } from "../../report/trade-off-charts.ts";
import { Charts } from "./chart.tsx";
import { HeatMap } from "./heat-map.tsx";
import { Leaderboard } from "./leaderboard.tsx";
import { ReportTables } from "./report-tables.tsx";

interface OverviewProps {
  readonly report: Report;
  readonly linkToRun?: (runId: string) => string;
  readonly linkToCase: (runId: string, caseId: string) => string;
  /** It stands above the list of cases. */
  readonly heldOutNotice: ReactNode;
}

/** What the dashboard and the offline report both begin with. */
export function Overview({
  report,
  linkToRun,
  linkToCase,
  heldOutNotice,
}: OverviewProps): ReactNode {
  return (
    <>
      <Leaderboard report={report} linkTo={linkToRun} />
      <ReportTables report={report} names={["split"]} />
      {/* One run alone has nothing to be traded against. */}
      {report.runs.length > 1 && <Charts charts={tradeOffCharts(report)} />}
      {heldOutNotice}
      <HeatMap report={report} linkTo={linkToCase} />
      <ReportTables report={report} names={["slices", "abstentions"]} />
    </>
  );
}
