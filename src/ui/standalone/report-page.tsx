import { type ReactNode, useState } from "react";
import { describeComparator } from "../../core/comparator.ts";
import type { EvalScoring } from "../../core/eval.ts";
import { scoreLabel } from "../../report/eval-description.ts";
import { extraScoresUnder } from "../../report/html/extra-scores.ts";
import type { ReportData } from "../../report/html/report-data.ts";
import { count } from "../../report/wording.ts";
import { Tabs } from "../components/tabs.tsx";
import { ComparatorSwitches } from "../report/comparator-switches.tsx";
import { HeldOutNotice } from "../report/held-out-notice.tsx";
import { Overview } from "../report/overview.tsx";
import { SectionView } from "../report/section-view.tsx";
import { CasesTab } from "./cases-tab.tsx";
import { CompareTab } from "./compare-tab.tsx";
import { DetailsTab } from "./details-tab.tsx";
import { ErrorsTab } from "./errors-tab.tsx";
import { SuspectsTab } from "./suspects-tab.tsx";
import { useKeptComparator } from "./use-kept-comparator.ts";
import { useReport } from "./use-report.ts";
import { linkTo, useView } from "./use-view.ts";

interface ReportPageProps {
  readonly data: ReportData;
  readonly scoring: EvalScoring | undefined;
}

const TABS_WITH_VERDICTS = ["cases", "errors", "compare", "suspects", "details"];

export function ReportPage({ data, scoring }: ReportPageProps): ReactNode {
  const view = useView();
  const [comparator, setComparator] = useKeptComparator(data);
  const [isHeldOutOpen, setHeldOutOpen] = useState(data.runs[0]?.isHeldOutOpen === true);
  const looksIntoCases = TABS_WITH_VERDICTS.includes(view.tab ?? "");
  const scored = useReport(data, scoring, comparator, looksIntoCases, isHeldOutOpen);
  const { report } = scored;
  const heldOutNotice = <HeldOutNotice heldOut={report.heldOut} onChange={setHeldOutOpen} />;
  const title = `${data.eval.evalId} on ${[...new Set(report.runs.map(({ dataset }) => dataset))].join(", ")}`;
  const writtenUnder = describeComparator(data.comparator, data.eval.comparators);
  const hidden = extraScoresUnder(data, comparator).hidden.map((name) =>
    scoreLabel(data.eval, name),
  );

  const hasSeveralRuns = report.runs.length > 1;
  const tabs = {
    ...(data.extra && { extra: data.extra.title }),
    overview: "Overview",
    errors: "Errors",
    cases: "Cases",
    ...(hasSeveralRuns && { compare: "Compare", suspects: "Suspect labels" }),
    details: "Details",
  };
  const ids = Object.keys(tabs);
  const shown = ids.find((id) => id === view.tab) ?? ids[0];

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
        <Tabs label="Sections" tabs={tabs} current={shown} linkTo={(tab) => linkTo({ tab })} />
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
      <main key={shown} className={shown === "cases" ? "filling" : undefined}>
        <div className="page">
          {hidden.length > 0 && (
            <p className="notice warn">
              Not shown: {hidden.join(", ")}. This file has the config's own scores only under the{" "}
              {writtenUnder} comparator. For another, write the report again.
            </p>
          )}
          {looksIntoCases && heldOutNotice}
          {shown === "extra" && data.extra && (
            <SectionView section={data.extra}>
              <p className="muted small">
                This tab stays as scored under the {writtenUnder} comparator, whatever the switches
                say.
              </p>
            </SectionView>
          )}
          {shown === "overview" && (
            <Overview
              report={report}
              heldOutNotice={heldOutNotice}
              linkToCase={(run, id) => linkTo({ tab: "cases", run, case: id })}
            />
          )}
          {shown === "cases" && (
            <CasesTab {...scored} pictures={data.pictures} located={data.located} view={view} />
          )}
          {shown === "errors" && <ErrorsTab {...scored} view={view} />}
          {shown === "compare" && <CompareTab {...scored} seed={data.seed} view={view} />}
          {shown === "suspects" && <SuspectsTab {...scored} />}
          {shown === "details" && <DetailsTab {...scored} />}
        </div>
      </main>
    </div>
  );
}
