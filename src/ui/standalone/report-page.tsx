import type { ReactNode } from "react";
import { describeComparator } from "../../core/comparator.ts";
import type { EvalScoring } from "../../core/eval.ts";
import type { ReportData } from "../../report/html/report-data.ts";
import { count } from "../../report/wording.ts";
import { Tabs } from "../components/tabs.tsx";
import { ComparatorSwitches } from "../report/comparator-switches.tsx";
import { HeatMap } from "../report/heat-map.tsx";
import { Leaderboard } from "../report/leaderboard.tsx";
import { ReportTables } from "../report/report-tables.tsx";
import { TradeOffs } from "../report/trade-offs.tsx";
import { CasesTab } from "./cases-tab.tsx";
import { CompareTab } from "./compare-tab.tsx";
import { DetailsTab } from "./details-tab.tsx";
import { ExtraTab } from "./extra-tab.tsx";
import { SuspectsTab } from "./suspects-tab.tsx";
import { useKeptComparator } from "./use-kept-comparator.ts";
import { useReport } from "./use-report.ts";
import { linkTo, useView } from "./use-view.ts";

interface ReportPageProps {
  readonly data: ReportData;
  readonly scoring: EvalScoring | undefined;
}

interface Tab {
  readonly id: string;
  readonly label: string;
  readonly content: ReactNode;
}

const TABS_WITH_VERDICTS = ["cases", "compare", "suspects", "details"];

export function ReportPage({ data, scoring }: ReportPageProps): ReactNode {
  const view = useView();
  const [comparator, setComparator] = useKeptComparator(data);
  const scored = useReport(data, scoring, comparator, TABS_WITH_VERDICTS.includes(view.tab ?? ""));
  const { report } = scored;
  const title = `${data.eval.evalId} on ${[...new Set(report.runs.map(({ dataset }) => dataset))].join(", ")}`;
  const writtenUnder = describeComparator(data.comparator, data.eval.comparators);

  const overview: Tab = {
    id: "overview",
    label: "Overview",
    content: (
      <>
        <Leaderboard report={report} />
        <TradeOffs report={report} />
        <HeatMap report={report} linkTo={(run, id) => linkTo({ tab: "cases", run, case: id })} />
        <ReportTables report={report} names={["slices", "abstentions"]} />
      </>
    ),
  };
  const tabs = [
    data.extra && {
      id: "extra",
      label: data.extra.title,
      content: <ExtraTab section={data.extra} comparator={writtenUnder} />,
    },
    overview,
    {
      id: "cases",
      label: "Cases",
      content: <CasesTab {...scored} pictures={data.pictures} view={view} />,
    },
    report.runs.length > 1 && {
      id: "compare",
      label: "Compare",
      content: <CompareTab {...scored} seed={data.seed} view={view} />,
    },
    report.runs.length > 1 && {
      id: "suspects",
      label: "Suspect labels",
      content: <SuspectsTab {...scored} />,
    },
    {
      id: "details",
      label: "Details",
      content: <DetailsTab {...scored} />,
    },
  ].filter((tab): tab is Tab => Boolean(tab));
  const shown = tabs.find(({ id }) => id === view.tab) ?? tabs[0] ?? overview;

  return (
    <div className="standalone">
      <title>{`${title} · recbench`}</title>
      <header className="page-header">
        <div>
          <h1>{title}</h1>
          <p className="muted">
            {data.eval.description}. {count(report.runs.length, "run")},{" "}
            {count(report.leaderboard.allCases, "scored case")}. Written on{" "}
            {data.writtenAt.slice(0, 10)} by recbench {data.toolVersion}.
          </p>
        </div>
        <Tabs
          label="Sections"
          tabs={Object.fromEntries(tabs.map(({ id, label }) => [id, label]))}
          current={shown.id}
          linkTo={(tab) => linkTo({ tab })}
        />
        {scoring ? (
          <ComparatorSwitches
            options={data.eval.comparators}
            value={comparator}
            onChange={setComparator}
          />
        ) : (
          <p className="muted">Verdicts as stored, under the {writtenUnder} comparator.</p>
        )}
      </header>
      <main key={shown.id} className={shown.id === "cases" ? "filling" : undefined}>
        <div className="page">{shown.content}</div>
      </main>
    </div>
  );
}
